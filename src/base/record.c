#include "base/record.h"

#include "base/maths.h"

static bool member_is_within(const Member *member, const char *first, size_t stride, size_t count, double limit) {
    int32_t strays = 0;
    for (const char *record = first; record < first + stride * count; record += stride) {
        for (int32_t i = 0; i < member_length(member); i++) {
            const void *values = record + member->offset;
            strays |= !(abs_d(member->type == SCALAR_F32 ? ((const float *)values)[i] : ((const double *)values)[i]) <=
                        limit);
        }
    }
    return !strays;
}

bool records_are_within(const RecordType *type, const void *records, size_t count, double limit) {
    for (const Member *member = type->members; member < type->members + type->member_count; member++) {
        bool is_float = member->type == SCALAR_F32 || member->type == SCALAR_F64;
        if (is_float && !member_is_within(member, records, type->bytes, count, limit)) {
            return false;
        }
    }
    return true;
}
