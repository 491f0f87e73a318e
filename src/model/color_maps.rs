//! matplotlib's colour maps, entry for entry. Each colour is the one that it draws, as `bytes=True`
//! gives it.

use super::Color;

/// Each map's name, and its colours in hex.
pub const COLOR_MAPS: [(&str, &str); 8] = [
    ("viridis", VIRIDIS),
    ("magma", MAGMA),
    ("inferno", INFERNO),
    ("plasma", PLASMA),
    ("cividis", CIVIDIS),
    ("turbo", TURBO),
    ("coolwarm", COOLWARM),
    ("twilight", TWILIGHT),
];

/// The colours of one of those tables.
pub fn entries(table: &str) -> Vec<Color> {
    let entry = |digits| u32::from_str_radix(digits, 16).expect("the tables hold only hex");
    table
        .split_ascii_whitespace()
        .map(entry)
        .map(Color::hex)
        .collect()
}

/// By Stéfan van der Walt and Nathaniel Smith, as are the next three.
const VIRIDIS: &str = "
    440154 440255 440357 450558 45065a 45085b 46095c 460b5e 460c5f 460e61 470f62 471163 471265 \
                       471466 471567 471669
    47186a 48196b 481a6c 481c6e 481d6f 481e70 482071 482172 482273 482374 472575 472676 472777 \
                       472878 472a79 472b7a
    472c7b 462d7c 462f7c 46307d 46317e 45327f 45347f 453580 453681 443781 443982 433a83 433b83 \
                       433c84 423d84 423e85
    424085 414186 414286 404387 404487 3f4587 3f4788 3e4888 3e4989 3d4a89 3d4b89 3d4c89 3c4d8a \
                       3c4e8a 3b508a 3b518a
    3a528b 3a538b 39548b 39558b 38568b 38578c 37588c 37598c 365a8c 365b8c 355c8c 355d8c 345e8d \
                       345f8d 33608d 33618d
    32628d 32638d 31648d 31658d 31668d 30678d 30688d 2f698d 2f6a8d 2e6b8e 2e6c8e 2e6d8e 2d6e8e \
                       2d6f8e 2c708e 2c718e
    2c728e 2b738e 2b748e 2a758e 2a768e 2a778e 29788e 29798e 287a8e 287a8e 287b8e 277c8e 277d8e \
                       277e8e 267f8e 26808e
    26818e 25828e 25838d 24848d 24858d 24868d 23878d 23888d 23898d 22898d 228a8d 228b8d 218c8d \
                       218d8c 218e8c 208f8c
    20908c 20918c 1f928c 1f938b 1f948b 1f958b 1f968b 1e978a 1e988a 1e998a 1e998a 1e9a89 1e9b89 \
                       1e9c89 1e9d88 1e9e88
    1e9f88 1ea087 1fa187 1fa286 1fa386 20a485 20a585 21a685 21a784 22a784 23a883 23a982 24aa82 \
                       25ab81 26ac81 27ad80
    28ae7f 29af7f 2ab07e 2bb17d 2cb17d 2eb27c 2fb37b 30b47a 32b57a 33b679 35b778 36b877 38b976 \
                       39b976 3bba75 3dbb74
    3ebc73 40bd72 42be71 44be70 45bf6f 47c06e 49c16d 4bc26c 4dc26b 4fc369 51c468 53c567 55c666 \
                       57c665 59c764 5bc862
    5ec961 60c960 62ca5f 64cb5d 67cc5c 69cc5b 6bcd59 6dce58 70ce56 72cf55 74d054 77d052 79d151 \
                       7cd24f 7ed24e 81d34c
    83d34b 86d449 88d547 8bd546 8dd644 90d643 92d741 95d73f 97d83e 9ad83c 9dd93a 9fd938 a2da37 \
                       a5da35 a7db33 aadb32
    addc30 afdc2e b2dd2c b5dd2b b7dd29 bade27 bdde26 bfdf24 c2df22 c5df21 c7e01f cae01e cde01d \
                       cfe11c d2e11b d4e11a
    d7e219 dae218 dce218 dfe318 e1e318 e4e318 e7e419 e9e419 ece41a eee51b f1e51c f3e51e f6e61f \
                       f8e621 fae622 fde724";

const MAGMA: &str = "
    000003 000004 000006 010007 010109 01010b 02020d 02020f 030311 040313 040415 050417 060519 \
                     07051b 08061d 09071f
    0a0722 0b0824 0c0926 0d0a28 0e0a2a 0f0b2c 100c2f 110c31 120d33 140d35 150e38 160e3a 170f3c \
                     180f3f 1a1041 1b1044
    1c1046 1e1049 1f114b 20114d 221150 231152 251155 261157 281159 2a115c 2b115e 2d1060 2f1062 \
                     301065 321067 341068
    350f6a 370f6c 390f6e 3b0f6f 3c0f71 3e0f72 400f73 420f74 430f75 450f76 470f77 481078 4a1079 \
                     4b1079 4d117a 4f117b
    50127b 52127c 53137c 55137d 57147d 58157e 5a157e 5b167e 5d177e 5e177f 60187f 61187f 63197f \
                     651a80 661a80 681b80
    691c80 6b1c80 6c1d80 6e1e81 6f1e81 711f81 731f81 742081 762181 772181 792281 7a2281 7c2381 \
                     7e2481 7f2481 812581
    822581 842681 852681 872781 892881 8a2881 8c2980 8d2980 8f2a80 912a80 922b80 942b80 952c80 \
                     972c7f 992d7f 9a2d7f
    9c2e7f 9e2e7e 9f2f7e a12f7e a3307e a4307d a6317d a7317d a9327c ab337c ac337b ae347b b0347b \
                     b1357a b3357a b53679
    b63679 b83778 b93778 bb3877 bd3977 be3976 c03a75 c23a75 c33b74 c53c74 c63c73 c83d72 ca3e72 \
                     cb3e71 cd3f70 ce4070
    d0416f d1426e d3426d d4436d d6446c d7456b d9466a da4769 dc4869 dd4968 de4a67 e04b66 e14c66 \
                     e24d65 e44e64 e55063
    e65162 e75262 e85461 ea5560 eb5660 ec585f ed595f ee5b5e ee5d5d ef5e5d f0605d f1615c f2635c \
                     f3655c f3675b f4685b
    f56a5b f56c5b f66e5b f6705b f7715b f7735c f8755c f8775c f9795c f97b5d f97d5d fa7f5e fa805e \
                     fa825f fb8460 fb8660
    fb8861 fb8a62 fc8c63 fc8e63 fc9064 fc9265 fc9366 fd9567 fd9768 fd9969 fd9b6a fd9d6b fd9f6c \
                     fda16e fda26f fda470
    fea671 fea873 feaa74 feac75 feae76 feaf78 feb179 feb37b feb57c feb77d feb97f febb80 febc82 \
                     febe83 fec085 fec286
    fec488 fec689 fec78b fec98d fecb8e fdcd90 fdcf92 fdd193 fdd295 fdd497 fdd698 fdd89a fdda9c \
                     fddc9d fddd9f fddfa1
    fde1a3 fce3a5 fce5a6 fce6a8 fce8aa fceaac fcecae fceeb0 fcf0b1 fcf1b3 fcf3b5 fcf5b7 fbf7b9 \
                     fbf9bb fbfabd fbfcbf";

const INFERNO: &str = "
    000003 000004 000006 010007 010109 01010b 02010e 020210 030212 040314 040316 050418 06041b \
                       07051d 08061f 090621
    0a0723 0b0726 0d0828 0e082a 0f092d 10092f 120a32 130a34 140b36 160b39 170b3b 190b3e 1a0b40 \
                       1c0c43 1d0c45 1f0c47
    200c4a 220b4c 240b4e 260b50 270b52 290b54 2b0a56 2d0a58 2e0a5a 300a5c 32095d 34095f 350960 \
                       370961 390962 3b0964
    3c0965 3e0966 400966 410967 430a68 450a69 460a69 480b6a 4a0b6a 4b0c6b 4d0c6b 4f0d6c 500d6c \
                       520e6c 530e6d 550f6d
    570f6d 58106d 5a116d 5b116e 5d126e 5f126e 60136e 62146e 63146e 65156e 66156e 68166e 6a176e \
                       6b176e 6d186e 6e186e
    70196e 72196d 731a6d 751b6d 761b6d 781c6d 7a1c6d 7b1d6c 7d1d6c 7e1e6c 801f6b 811f6b 83206b \
                       85206a 86216a 88216a
    892269 8b2269 8d2369 8e2468 902468 912567 932567 952666 962666 982765 992864 9b2864 9c2963 \
                       9e2963 a02a62 a12b61
    a32b61 a42c60 a62c5f a72d5f a92e5e ab2e5d ac2f5c ae305b af315b b1315a b23259 b43358 b53357 \
                       b73456 b83556 ba3655
    bb3754 bd3753 be3852 bf3951 c13a50 c23b4f c43c4e c53d4d c73e4c c83e4b c93f4a cb4049 cc4148 \
                       cd4247 cf4446 d04544
    d14643 d24742 d44841 d54940 d64a3f d74b3e d94d3d da4e3b db4f3a dc5039 dd5238 de5337 df5436 \
                       e05634 e25733 e35832
    e45a31 e55b30 e65c2e e65e2d e75f2c e8612b e9622a ea6428 eb6527 ec6726 ed6825 ed6a23 ee6c22 \
                       ef6d21 f06f1f f0701e
    f1721d f2741c f2751a f37719 f37918 f47a16 f57c15 f57e14 f68012 f68111 f78310 f7850e f8870d \
                       f8880c f88a0b f98c09
    f98e08 f99008 fa9107 fa9306 fa9506 fa9706 fb9906 fb9b06 fb9d06 fb9e07 fba007 fba208 fba40a \
                       fba60b fba80d fbaa0e
    fbac10 fbae12 fbb014 fbb116 fbb318 fbb51a fbb71c fbb91e fabb21 fabd23 fabf25 fac128 f9c32a \
                       f9c52c f9c72f f8c931
    f8cb34 f8cd37 f7cf3a f7d13c f6d33f f6d542 f5d745 f5d948 f4db4b f4dc4f f3de52 f3e056 f3e259 \
                       f2e45d f2e660 f1e864
    f1e968 f1eb6c f1ed70 f1ee74 f1f079 f1f27d f2f381 f2f485 f3f689 f4f78d f5f891 f6fa95 f7fb99 \
                       f9fc9d fafda0 fcfea4";

const PLASMA: &str = "
    0c0786 100787 130689 15068a 18068b 1b068c 1d068d 1f058e 21058f 230590 250591 270592 290593 \
                      2b0594 2d0494 2f0495
    310496 330497 340498 360498 380499 3a049a 3b039a 3d039b 3f039c 40039c 42039d 44039e 45039e \
                      47029f 49029f 4a02a0
    4c02a1 4e02a1 4f02a2 5101a2 5201a3 5401a3 5601a3 5701a4 5901a4 5a00a5 5c00a5 5e00a5 5f00a6 \
                      6100a6 6200a6 6400a7
    6500a7 6700a7 6800a7 6a00a7 6c00a8 6d00a8 6f00a8 7000a8 7200a8 7300a8 7500a8 7601a8 7801a8 \
                      7901a8 7b02a8 7c02a7
    7e03a7 7f03a7 8104a7 8204a7 8405a6 8506a6 8607a6 8807a5 8908a5 8b09a4 8c0aa4 8e0ca4 8f0da3 \
                      900ea3 920fa2 9310a1
    9511a1 9612a0 9713a0 99149f 9a159e 9b179e 9d189d 9e199c 9f1a9b a01b9b a21c9a a31d99 a41e98 \
                      a51f97 a72197 a82296
    a92395 aa2494 ac2593 ad2692 ae2791 af2890 b02a8f b12b8f b22c8e b42d8d b52e8c b62f8b b7308a \
                      b83289 b93388 ba3487
    bb3586 bc3685 bd3784 be3883 bf3982 c03b81 c13c80 c23d80 c33e7f c43f7e c5407d c6417c c7427b \
                      c8447a c94579 ca4678
    cb4777 cc4876 cd4975 ce4a75 cf4b74 d04d73 d14e72 d14f71 d25070 d3516f d4526e d5536d d6556d \
                      d7566c d7576b d8586a
    d95969 da5a68 db5b67 dc5d66 dc5e66 dd5f65 de6064 df6163 df6262 e06461 e16560 e26660 e3675f \
                      e3685e e46a5d e56b5c
    e56c5b e66d5a e76e5a e87059 e87158 e97257 ea7356 ea7455 eb7654 ec7754 ec7853 ed7952 ed7b51 \
                      ee7c50 ef7d4f ef7e4e
    f0804d f0814d f1824c f2844b f2854a f38649 f38748 f48947 f48a47 f58b46 f58d45 f68e44 f68f43 \
                      f69142 f79241 f79341
    f89540 f8963f f8983e f9993d f99a3c fa9c3b fa9d3a fa9f3a faa039 fba238 fba337 fba436 fca635 \
                      fca735 fca934 fcaa33
    fcac32 fcad31 fdaf31 fdb030 fdb22f fdb32e fdb52d fdb62d fdb82c fdb92b fdbb2b fdbc2a fdbe29 \
                      fdc029 fdc128 fdc328
    fdc427 fdc626 fcc726 fcc926 fccb25 fccc25 fcce25 fbd024 fbd124 fbd324 fad524 fad624 fad824 \
                      f9d924 f9db24 f8dd24
    f8df24 f7e024 f7e225 f6e425 f6e525 f5e726 f5e926 f4ea26 f3ec26 f3ee26 f2f026 f2f126 f1f326 \
                      f0f525 f0f623 eff821";

/// By Jamie Nuñez, Christopher Anderton and Ryan Renslow.
const CIVIDIS: &str = "
    00224d 00234f 002350 002452 002554 002655 002657 002759 00285b 00285c 00295e 002a60 002a62 \
                       002b64 002c66 002c67
    002d69 002e6b 002f6d 002f6f 003070 003070 003170 003170 043270 083370 0b3370 0e3470 11356f \
                       14366f 16366f 18376f
    1a386f 1c386e 1d396e 1f3a6e 213b6e 223b6e 243c6e 253d6d 273d6d 283e6d 2a3f6d 2b3f6d 2c406d \
                       2e416c 2f426c 30426c
    31436c 32446c 34446c 35456c 36466c 37466c 38476c 39486c 3a486b 3b496b 3d4a6b 3e4b6b 3f4b6b \
                       404c6b 414d6b 424d6b
    434e6b 444f6b 454f6b 46506b 47516b 48516b 49526b 4a536b 4b546c 4c546c 4d556c 4e566c 4e566c \
                       4f576c 50586c 51586c
    52596c 535a6c 545a6c 555b6d 565c6d 575d6d 585d6d 595e6d 595f6d 5a5f6d 5b606e 5c616e 5d616e \
                       5e626e 5f636e 60646e
    61646f 61656f 62666f 63666f 64676f 656870 666970 676970 686a70 686b71 696b71 6a6c71 6b6d71 \
                       6c6d72 6d6e72 6e6f72
    6e7073 6f7073 707173 717273 727374 737374 747475 747575 757575 767676 777776 787876 797877 \
                       797977 7a7a77 7b7b77
    7c7b78 7d7c78 7e7d78 7f7d78 807e78 817f78 828078 838078 848178 858278 858378 868378 878478 \
                       888578 898678 8a8678
    8b8778 8c8878 8d8978 8e8978 8f8a77 908b77 918c77 928c77 938d77 948e77 958f77 968f77 979076 \
                       989176 999276 9a9376
    9b9376 9c9476 9d9575 9e9675 9f9675 a09775 a19874 a29974 a39a74 a49a74 a59b73 a69c73 a79d73 \
                       a89e73 a99e72 aa9f72
    aba072 aca171 ada271 aea271 afa370 b0a470 b1a570 b2a66f b3a66f b4a76f b5a86e b6a96e b7aa6d \
                       b8ab6d b9ab6d baac6c
    bbad6c bcae6b bdaf6b beb06a bfb06a c1b169 c2b269 c3b368 c4b468 c5b567 c6b567 c7b666 c8b765 \
                       c9b865 cab964 cbba64
    ccbb63 cdbc62 cebc62 cfbd61 d0be60 d2bf60 d3c05f d4c15e d5c25e d6c35d d7c35c d8c45b d9c55a \
                       dac65a dbc759 dcc858
    dec957 dfca56 e0cb55 e1cc54 e2cc53 e3cd52 e4ce51 e5cf50 e6d04f e8d14e e9d24d ead34c ebd44b \
                       ecd54a edd648 eed747
    efd846 f1d944 f2da43 f3da42 f4db40 f5dc3f f6dd3d f8de3b f9df3a fae038 fbe136 fde234 fde333 \
                       fde534 fde636 fde737";

/// By Anton Mikhailov.
const TURBO: &str = "
    30123b 311542 32184a 341b51 351e58 36215f 372365 38266c 392972 3a2c79 3b2f7f 3c3285 3c358b \
                     3d3791 3e3a96 3f3d9c
    4040a1 4043a6 4145ab 4148b0 424bb5 434eba 4350be 4353c2 4456c7 4458cb 455bce 455ed2 4560d6 \
                     4563d9 4666dd 4668e0
    466be3 466de6 4670e8 4673eb 4675ed 4678f0 467af2 467df4 467ff6 4682f8 4584f9 4587fb 4589fc \
                     448cfd 438efd 4291fe
    4193fe 4096fe 3f98fe 3e9bfe 3c9dfd 3ba0fc 39a2fc 38a5fb 36a8f9 34aaf8 33acf6 31aff5 2fb1f3 \
                     2db4f1 2bb6ef 2ab9ed
    28bbeb 26bde9 25c0e6 23c2e4 21c4e1 20c6df 1ec9dc 1dcbda 1ccdd7 1bcfd4 1ad1d2 19d3cf 18d5cc \
                     18d7ca 17d9c7 17dac4
    17dcc2 17debf 18e0bd 18e1ba 19e3b8 1ae4b6 1be5b4 1de7b1 1ee8af 20e9ac 22eba9 24eca6 27eda3 \
                     29eea0 2cef9d 2ff09a
    32f197 35f394 38f491 3bf48d 3ff58a 42f687 46f783 4af880 4df97c 51f979 55fa76 59fb72 5dfb6f \
                     61fc6c 65fc68 69fd65
    6dfd62 71fd5f 74fe5c 78fe59 7cfe56 80fe53 84fe50 87fe4d 8bfe4b 8efe48 92fe46 95fe44 98fe42 \
                     9bfd40 9efd3e a1fc3d
    a4fc3b a6fb3a a9fb39 acfa37 aef937 b1f836 b3f835 b6f735 b9f534 bbf434 bef334 c0f233 c3f133 \
                     c5ef33 c8ee33 caed33
    cdeb34 cfea34 d1e834 d4e735 d6e535 d8e335 dae236 dde036 dfde36 e1dc37 e3da37 e5d838 e7d738 \
                     e8d538 ead339 ecd139
    edcf39 efcd39 f0cb3a f2c83a f3c63a f4c43a f6c23a f7c039 f8be39 f9bc39 f9ba38 fab737 fbb537 \
                     fbb336 fcb035 fcae34
    fdab33 fda932 fda631 fda330 fea12f fe9e2e fe9b2d fe982c fd952b fd9229 fd8f28 fd8c27 fc8926 \
                     fc8624 fb8323 fb8022
    fa7d20 fa7a1f f9771e f8741c f7711b f76e1a f66b18 f56817 f46516 f36315 f26014 f15d13 ef5a11 \
                     ee5810 ed550f ec520e
    ea500d e94d0d e84b0c e6490b e5460a e3440a e24209 e04008 de3e08 dd3c07 db3a07 d93806 d73606 \
                     d63405 d43205 d23005
    d02f04 ce2d04 cb2b03 c92903 c72803 c52602 c32402 c02302 be2102 bb1f01 b91e01 b61c01 b41b01 \
                     b11901 ae1801 ac1601
    a91501 a61401 a31201 a01101 9d1001 9a0e01 970d01 940c01 910b01 8e0a01 8b0901 870801 840701 \
                     810602 7d0502 7a0402";

/// By Kenneth Moreland.
const COOLWARM: &str = "
    3a4cc0 3b4dc1 3c4fc3 3e51c4 3f53c6 4054c7 4156c9 4258ca 435acc 455bcd 465dcf 475fd0 4860d1 \
                        4962d3 4b64d4 4c66d6
    4d67d7 4e69d8 506bda 516cdb 526edc 5370dd 5571de 5673e0 5775e1 5876e2 5a78e3 5b79e4 5c7be5 \
                        5d7de6 5f7ee7 6080e8
    6182ea 6383ea 6485eb 6586ec 6788ed 6889ee 698bef 6b8df0 6c8ef1 6d90f1 6f91f2 7093f3 7194f4 \
                        7395f4 7497f5 7598f6
    779af6 789bf7 7a9df8 7b9ef8 7ca0f9 7ea1f9 7fa2fa 80a4fa 82a5fb 83a6fb 85a8fb 86a9fc 87aafc \
                        89acfc 8aadfd 8baefd
    8daffd 8eb1fd 90b2fe 91b3fe 92b4fe 94b5fe 95b7fe 97b8fe 98b9fe 99bafe 9bbbfe 9cbcfe 9dbdfe \
                        9fbefe a0bffe a2c0fe
    a3c1fe a4c2fe a6c3fd a7c4fd a8c5fd aac6fd abc7fc acc8fc aec9fc afcafb b0cbfb b2cbfb b3ccfa \
                        b4cdfa b6cef9 b7cff9
    b8cff8 b9d0f8 bbd1f7 bcd1f6 bdd2f6 bed3f5 c0d3f5 c1d4f4 c2d4f3 c3d5f2 c5d5f2 c6d6f1 c7d6f0 \
                        c8d7ef c9d7ee cad8ee
    ccd8ed cdd9ec ced9eb cfd9ea d0dae9 d1dae8 d2dae7 d3dbe6 d5dbe5 d6dbe4 d7dbe2 d8dbe1 d9dce0 \
                        dadcdf dbdcde dcdcdd
    dddcdb dedbda dfdbd9 e0dad7 e1dad6 e2d9d4 e3d9d3 e4d8d1 e5d8d0 e6d7cf e7d6cd e7d6cc e8d5ca \
                        e9d4c9 ead3c7 ebd3c6
    ecd2c4 ecd1c3 edd0c1 edcfc0 eecfbe efcebc efcdbb f0ccb9 f1cbb8 f1cab6 f2c9b5 f2c8b3 f2c7b2 \
                        f3c6b0 f3c5af f4c4ad
    f4c3ab f4c2aa f5c1a8 f5c0a7 f5bfa5 f6bda4 f6bca2 f6bba0 f6ba9f f6b99d f6b79c f6b69a f7b598 \
                        f7b397 f7b295 f7b194
    f7b092 f7ae91 f7ad8f f6ab8d f6aa8c f6a98a f6a789 f6a687 f6a486 f6a384 f5a182 f5a081 f59e7f \
                        f49d7e f49b7c f49a7b
    f39879 f39678 f39576 f29375 f29173 f19072 f18e70 f08d6f f08b6d ef896c ee876a ee8669 ed8467 \
                        ec8266 ec8064 eb7f63
    ea7d61 ea7b60 e9795e e8775d e7755c e6745a e67259 e57057 e46e56 e36c54 e26a53 e16852 e06650 \
                        df644f de624e dd604c
    dc5e4b db5c4a da5a48 d95847 d85646 d75444 d65243 d44f42 d34d40 d24b3f d1493e cf463d ce443c \
                        cd423a cc3f39 ca3d38
    c93b37 c83835 c63534 c53233 c43032 c22d31 c12a30 bf282e be232d bc1f2c bb1a2b b9162a b81129 \
                        b60d28 b50827 b30326";

/// By Bastian Bechtold.
const TWILIGHT: &str = "
    e1d8e2 e1d8e2 e0d9e2 e0d9e1 dfd9e1 dfd9e1 ded9e0 ddd9e0 ddd9e0 dcd8df dbd8df dad8de d9d8de \
                        d9d7de d8d7dd d7d7dd
    d6d6dc d5d6dc d4d6db d3d5db d2d5da d0d4da cfd4d9 ced3d8 cdd2d8 cbd2d7 cad1d7 c9d1d6 c7d0d6 \
                        c6cfd5 c5cfd4 c3ced4
    c2cdd3 c0cdd3 bfccd2 bdcbd2 bccad1 bacad0 b9c9d0 b7c8cf b6c7cf b4c7ce b3c6ce b1c5cd b0c4cd \
                        aec4cc adc3cc abc2cc
    aac1cb a8c0cb a7c0ca a5bfca a4beca a2bdc9 a1bcc9 9fbbc9 9ebbc8 9cbac8 9bb9c8 9ab8c7 98b7c7 \
                        97b6c7 96b5c6 94b4c6
    93b4c6 92b3c6 90b2c5 8fb1c5 8eb0c5 8cafc5 8baec5 8aadc4 89acc4 88abc4 86abc4 85aac4 84a9c3 \
                        83a8c3 82a7c3 81a6c3
    80a5c3 7fa4c2 7ea3c2 7da2c2 7ca1c2 7ba0c2 7a9fc2 799ec1 789dc1 779cc1 769bc1 759ac1 749ac1 \
                        7399c1 7398c0 7297c0
    7196c0 7095c0 6f94c0 6f93c0 6e92bf 6d91bf 6d90bf 6c8fbf 6b8ebf 6b8dbf 6a8bbe 6a8abe 6989be \
                        6888be 6887be 6786be
    6785bd 6684bd 6683bd 6582bd 6581bd 6580bc 647fbc 647ebc 647dbc 637cbb 637bbb 637abb 6278bb \
                        6277ba 6276ba 6175ba
    6174ba 6173b9 6172b9 6171b9 6070b8 606eb8 606db8 606cb7 606bb7 606ab7 5f69b6 5f68b6 5f67b6 \
                        5f65b5 5f64b5 5f63b4
    5f62b4 5f61b4 5f60b3 5f5eb3 5e5db2 5e5cb2 5e5bb1 5e5ab1 5e59b0 5e57b0 5e56af 5e55af 5e54ae \
                        5e53ad 5e51ad 5e50ac
    5e4fac 5e4eab 5e4daa 5e4baa 5e4aa9 5d49a8 5d48a7 5d46a7 5d45a6 5d44a5 5d43a4 5d42a4 5d40a3 \
                        5d3fa2 5d3ea1 5c3da0
    5c3c9f 5c3a9e 5c399d 5c389c 5c379b 5c359a 5b3499 5b3398 5b3297 5b3196 5a3095 5a2e94 5a2d92 \
                        5a2c91 592b90 592a8f
    59298d 58288c 58278b 572589 572488 572386 562285 562183 552182 552080 541f7f 531e7d 531d7c \
                        521c7a 521b78 511b77
    501a75 501973 4f1972 4e1870 4d176e 4d176c 4c166b 4b1669 4a1567 491566 491564 481462 471460 \
                        46135f 45135d 44135b
    44125a 431258 421257 411255 401154 3f1152 3e1151 3e114f 3d114e 3c114c 3b114b 3a104a 3a1048 \
                        391047 381046 381045
    371043 361042 361041 351040 34103f 34113e 33113d 33113c 32113b 32113b 32113a 311239 301238 \
                        301337 2f1337 2f1436
    2f1336 301336 311236 311237 321237 331137 331137 341137 351138 351138 361138 371138 371139 \
                        381139 391139 3a113a
    3b113a 3c113b 3d113b 3e113c 3f113c 40113c 41113d 42113d 43123e 44123f 45123f 461240 471240 \
                        491241 4a1341 4b1342
    4c1342 4d1343 4f1443 501444 511444 521445 541545 551546 561546 581547 591647 5a1648 5c1648 \
                        5d1749 5e1749 5f174a
    61184a 62184b 63184b 65194b 66194c 67194c 691a4c 6a1a4d 6b1a4d 6d1b4d 6e1b4e 6f1c4e 711c4e \
                        721d4e 731d4e 751e4f
    761e4f 771f4f 781f4f 7a204f 7b204f 7c214f 7d2150 7f2250 802350 812350 822450 832550 842550 \
                        862650 872750 882850
    892850 8a2950 8b2a50 8c2b50 8d2c50 8f2c50 902d50 912e50 922f4f 93304f 94314f 95324f 96324f \
                        97334f 98344f 99354f
    9a364f 9a374f 9b384f 9c394f 9d3a4f 9e3b4f 9f3c4f a03d4f a13e4f a23f4f a2404f a3414f a4424f \
                        a5434f a6444f a7454f
    a7464f a84750 a94950 aa4a50 aa4b50 ab4c50 ac4d50 ad4e50 ad4f50 ae5051 af5151 af5251 b05451 \
                        b15551 b25652 b25752
    b35852 b35952 b45a53 b55b53 b55d53 b65e54 b65f54 b76054 b86155 b86255 b96456 b96556 ba6657 \
                        ba6757 bb6857 bb6a58
    bc6b59 bc6c59 bd6d5a bd6e5a be705b be715b bf725c bf735d c0745d c0765e c0775f c17860 c17960 \
                        c27b61 c27c62 c27d63
    c37e64 c37f65 c38166 c48267 c48368 c48469 c5866a c5876b c5886c c6896d c68b6e c68c6f c78d70 \
                        c78e71 c78f72 c79174
    c89275 c89376 c89478 c99679 c9977a c9987b c9997d ca9b7e ca9c80 ca9d81 ca9e83 cb9f84 cba185 \
                        cba287 cca389 cca48a
    cca58c cca78d cda88f cda990 cdaa92 ceab94 ceac95 ceae97 cfaf99 cfb09a cfb19c d0b29e d0b39f \
                        d1b4a1 d1b6a3 d1b7a4
    d2b8a6 d2b9a8 d3baa9 d3bbab d3bcad d4bdaf d4beb0 d5bfb2 d5c0b4 d6c1b5 d6c2b7 d7c3b9 d7c4bb \
                        d8c5bc d8c6be d8c7c0
    d9c8c1 d9c9c3 dacac4 dacbc6 dbccc8 dbcdc9 dbcecb dccecc dccfcd ddd0cf ddd1d0 ddd1d1 ded2d3 \
                        ded3d4 ded3d5 dfd4d6
    dfd5d7 dfd5d8 dfd6d9 e0d6da e0d6db e0d7dc e0d7dd e1d7dd e1d8de e1d8df e1d8df e1d8e0 e1d8e1 \
                        e1d8e1";
