/* A struct described member by member, so that it can be saved, hashed and checked whatever its layout. */
#ifndef CUESTA_BASE_RECORD_H
#define CUESTA_BASE_RECORD_H

#include "base/platform.h"

/* World files hold these codes: add only at the end. */
typedef enum Scalar {
    SCALAR_U8,
    SCALAR_U16,
    SCALAR_I32,
    SCALAR_U32,
    SCALAR_U64,
    SCALAR_F32,
    SCALAR_F64,
    SCALARS
} Scalar;

INLINE size_t scalar_bytes(Scalar type) {
    static const uint8_t BYTES[SCALARS] = {1, 2, 4, 4, 8, 4, 8};
    return BYTES[type];
}

typedef struct Member {
    const char *name; /* "" where the record is a lone scalar */
    Scalar type;
    size_t offset, bytes; /* more bytes than the scalar's make it an array */
} Member;

#define MEMBER(Struct, name, type) \
    { #name, SCALAR_##type, offsetof(Struct, name), sizeof(((Struct *)0)->name) }
#define LONE_MEMBER(Type, type) \
    { "", SCALAR_##type, 0, sizeof(Type) }

typedef struct RecordType {
    size_t bytes;
    const Member *members;
    int32_t member_count;
} RecordType;

#define RECORD_TYPE(Struct, members) \
    { sizeof(Struct), members, COUNT_OF(members) }

INLINE int32_t member_length(const Member *member) { return (int32_t)(member->bytes / scalar_bytes(member->type)); }

/* Whether each float of `count` records is finite and no farther from 0 than `limit`. */
bool records_are_within(const RecordType *type, const void *records, size_t count, double limit);

#endif
