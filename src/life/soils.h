/* The list of soils. Their codes are saved in files: add only at the end. */
#ifndef CUESTA_LIFE_SOILS_H
#define CUESTA_LIFE_SOILS_H

/* X(CODE, name, colour) */
#define SOILS(X)                          \
    X(NONE, none, 0x9db8cf)               \
    X(STONY, stony, 0x9b958f)             \
    X(SAND, sand, 0xf0dca2)               \
    X(DESERT, desert, 0xdcb983)           \
    X(SALINE, saline, 0xf2e6ee)           \
    X(BLACK_EARTH, black_earth, 0x3d332d) \
    X(BROWN_EARTH, brown_earth, 0x96693c) \
    X(PODZOL, podzol, 0x8b8aa8)           \
    X(RED_EARTH, red_earth, 0xc0563a)     \
    X(LIMY, limy, 0xd9c95f)               \
    X(VOLCANIC, volcanic, 0x6d3d5c)       \
    X(ALLUVIAL, alluvial, 0x66a96b)       \
    X(GLEY, gley, 0x5d8f99)               \
    X(PEAT, peat, 0x55492a)               \
    X(PERMAFROST, permafrost, 0xbcd3d6)

#endif
