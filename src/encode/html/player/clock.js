// Keeps the time of an animation, and says which frame is due.

/**
 * A *beat* is one frame's turn. An animation that bounces has two beats for most frames.
 * @typedef {object} Schedule
 * @property {string[]} steps The number by which the user knows each frame.
 * @property {number[]} frames The frame of each beat.
 * @property {number[]} microseconds The length of each beat.
 * @property {number} plays Total plays, where 0 is forever.
 */

export class Clock {
  #schedule;
  /** The time at which each beat starts. All times are in microseconds since the start of this play. */
  #starts = [0];
  #length = 0;
  #time = 0;
  #finishedPlays = 0;

  /** @param {Schedule} schedule */
  constructor(schedule) {
    this.#schedule = schedule;
    for (const microseconds of schedule.microseconds) {
      this.#length += microseconds;
      this.#starts.push(this.#length);
    }
    // The last of them is where the play ends.
    this.#starts.pop();
  }

  get frame() {
    const nextBeat = this.#starts.findIndex((start) => start > this.#time);
    return Number(this.#schedule.frames.at(nextBeat < 0 ? -1 : nextBeat - 1));
  }

  get hasEnded() {
    return this.#schedule.plays > 0 && this.#finishedPlays >= this.#schedule.plays;
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    const time = this.#time + 1000 * milliseconds;
    this.#finishedPlays += Math.floor(time / this.#length);
    this.#time = this.hasEnded ? this.#length : time % this.#length;
  }

  /**
   * Goes to the first beat of a frame, and starts to count the plays afresh.
   * @param {number} frame
   */
  seek(frame) {
    this.#time = Number(this.#starts[this.#schedule.frames.indexOf(frame)]);
    this.#finishedPlays = 0;
  }
}
