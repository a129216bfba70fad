#include "draw/ramps.h"

enum { RAMP_STOPS = 7 };

static const uint32_t STOPS[][RAMP_STOPS] = {
    [RAMP_HEIGHT] = {0x8fb37c, 0xa9c286, 0xc9cd93, 0xd5c08e, 0xc2a27e, 0xbcab9f, 0xf4f2ee},
    [RAMP_DEPTH] = {0xa9d6dc, 0x86c1d4, 0x68a8c8, 0x528fba, 0x4279a8, 0x356494, 0x274c78},
    [RAMP_WARM] = {0xfbf6dc, 0xf7df9c, 0xf2b963, 0xe68a42, 0xcb5a35, 0x9c3132, 0x5f1a2e},
    [RAMP_WET] = {0xe9d3a0, 0xe5e6a6, 0xaed69a, 0x63b8a6, 0x3690b8, 0x2a5ea6, 0x2b2f78},
    [RAMP_HEAT] = {0x3c3a8c, 0x4c83c4, 0xa5d2e4, 0xf5f0c0, 0xf6b968, 0xe2693c, 0x9e1f30},
    [RAMP_ICE] = {0x2f4a68, 0x3f6a94, 0x5890b8, 0x80b4d4, 0xb0d6e8, 0xd8f0f8, 0xffffff},
    [RAMP_SIGNED] = {0x27569c, 0x5b94c6, 0xb0d0e4, 0xf5f3ee, 0xf3bf9f, 0xdb7558, 0xa32430},
    [RAMP_FLOW] = {0xf6f3e7, 0xe4ead9, 0xb4dad2, 0x6ab6cc, 0x3182bd, 0x1c4f9c, 0x101f5c},
    [RAMP_AGE] = {0xd7382f, 0xf5d152, 0x4fb287, 0x3063b4, 0xb79fd6, 0xefc4cf, 0x6e3f2c},
    [RAMP_PATCHES] = {0xe58f85, 0xecc772, 0x9ccb80, 0x6fc3c0, 0x7d9fdb, 0xc795d3, 0xe58f85},
    [RAMP_HEADINGS] = {0xd9534f, 0xe6b94a, 0x62b35c, 0x45b5b5, 0x4f77d1, 0xb865c9, 0xd9534f},
};

uint32_t colour_between(uint32_t from, uint32_t to, float share) {
    uint32_t colour = 0;
    share = clamp_f(share, 0, 1);
    for (int32_t channel = 0; channel < 3; channel++) {
        colour =
            colour << 8 | (uint32_t)round_i(lerp_f(colour_channel(from, channel), colour_channel(to, channel), share));
    }
    return colour;
}

uint32_t ramp_colour(RampId ramp, float share) {
    float along = clamp_f(share, 0, 1) * (RAMP_STOPS - 1);
    int32_t stop = min_i((int32_t)along, RAMP_STOPS - 2);
    return colour_between(STOPS[ramp][stop], STOPS[ramp][stop + 1], along - (float)stop);
}

void ramp_table(RampId ramp, uint32_t shades[RAMP_SHADES]) {
    for (int32_t i = 0; i < RAMP_SHADES; i++) {
        shades[i] = ramp_colour(ramp, (float)i / (RAMP_SHADES - 1));
    }
}

uint32_t colour_lit(uint32_t colour, float light) {
    uint32_t lit = 0;
    for (int32_t channel = 0; channel < 3; channel++) {
        lit = lit << 8 | (uint32_t)clamp_f(light * colour_channel(colour, channel), 0, 255);
    }
    return lit;
}
