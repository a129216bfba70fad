#include "call/report.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_COLUMN = 30 };

int report_gather(void *user, const void *bytes, size_t count) {
    Report *report = user;
    char *grown = realloc(report->json, report->length + count + 1);
    if (grown) {
        memcpy(grown + report->length, bytes, count);
        report->json = grown;
        report->length += count;
        grown[report->length] = 0;
    }
    return !grown;
}

static void print_on_one_line(const cJSON *item) {
    if (cJSON_IsNumber(item)) {
        printf(fabs(item->valuedouble) >= 1e4 ? "%.0f" : "%.5g", item->valuedouble);
    } else if (cJSON_IsString(item)) {
        for (const char *at = item->valuestring; *at; at++) { /* a world file must not steer the terminal */
            putchar((unsigned char)*at < ' ' ? '?' : *at);
        }
    } else if (!item->child) {
        fputs("-", stdout);
    }
    for (const cJSON *part = item->child; part; part = part->next) {
        fputs(part == item->child ? "" : cJSON_IsArray(item) ? ", " : " ", stdout);
        print_on_one_line(part);
    }
}

static void print_members(const cJSON *object, int indent) {
    for (const cJSON *item = object->child; item; item = item->next) {
        int width = printf("%*s%s", indent, "", item->string);
        if (cJSON_IsObject(item) && indent == 0) {
            putchar('\n');
            print_members(item, 2);
        } else {
            printf("%*s ", width < VALUE_COLUMN ? VALUE_COLUMN - width : 0, "");
            print_on_one_line(item);
            putchar('\n');
        }
    }
}

Exit report_show(const Call *call, Report *report, const char *subject, cuesta_status status,
                 const cuesta_error *error) {
    progress_clear();
    cJSON *root = status == CUESTA_OK && !call->json ? cJSON_Parse(report->json) : NULL;
    if (root) {
        print_members(root, 0);
    } else if (status == CUESTA_OK) {
        fputs(report->json, stdout);
    }
    cJSON_Delete(root);
    free(report->json);
    return status == CUESTA_OK ? DONE : complain_of(subject, error);
}
