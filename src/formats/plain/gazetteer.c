/* The gazetteer: a world's peoples, places and landmarks in Markdown. */
#include "formats/common/export.h"

#include "base/sort.h"
#include "people/landmarks.h"
#include "world/people.h"

enum { WALKING_HOURS_A_DAY = 8 };

/* For each Reason. */
static const char *const SITE_PHRASES[REASONS] = {"amid good farmland",
                                                  "on a sheltered harbour",
                                                  "at a river's mouth",
                                                  "at a ford",
                                                  "at a bridge",
                                                  "where two rivers meet",
                                                  "by running water",
                                                  "on a lake shore",
                                                  "at an oasis",
                                                  "in a pass",
                                                  "on a height that is easy to defend",
                                                  "beside a vein of ore",
                                                  "on the open shore",
                                                  "among rough pastures"};

/* Features in the order of an id, to be looked up by it. */
typedef struct Listing {
    const Ranked *rows;
    int32_t count;
} Listing;

typedef struct Gazetteer {
    const cuesta_world *world;
    Stream *stream;
    Listing road_ends;
} Gazetteer;

/* Any text stays text, in a heading, a table or a line of prose. */
static void write_plain(Stream *stream, const char *text) {
    for (const char *at = text; *at;) {
        const char *start = at;
        uint32_t point = next_code_point(&at);
        if (point == '&' || point == '<' || point == '>') {
            stream_text(stream, point == '&' ? "&amp;" : point == '<' ? "&lt;" : "&gt;");
        } else if (point < ' ' || point == 0xfffd) {
            stream_text(stream, point < ' ' ? " " : "\xef\xbf\xbd");
        } else {
            static const char MARKUP[] = "\\`*_[]#|~!$:@";
            stream_text(stream, point < 0x80 && memchr(MARKUP, *start, sizeof MARKUP - 1) ? "\\" : "");
            stream_bytes(stream, start, (size_t)(at - start));
        }
    }
}

/* Rounded, with its thousands parted by commas. */
static void write_count(Stream *stream, double value) {
    char digits[32];
    size_t length = text_format(digits, sizeof digits, "%lld", (long long)(abs_d(value) + 0.5));
    stream_text(stream, value <= -0.5 ? "-" : "");
    for (size_t i = 0; i < length; i++) {
        stream_format(stream, "%s%c", i && (length - i) % 3 == 0 ? "," : "", digits[i]);
    }
}

static void write_amount(Stream *stream, double value, const char *unit) {
    if (value < 10) {
        stream_format(stream, "%.2g", value);
    } else {
        write_count(stream, value);
    }
    stream_format(stream, " %s", unit);
}

/* Each road twice, by the settlement at each end, in scratch memory. A float holds a settlement's id exactly. */
static Listing list_road_ends(Job *job, const cuesta_world *world) {
    int32_t count = 2 * feature_count(world, FEATURE_ROADS);
    Ranked *rows = SCRATCH(job, Ranked, count);
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        rows[i] = (Ranked){(float)column_number(world, i % 2 ? ROADS_TO : ROADS_FROM, i / 2), i / 2};
    }
    sort_ranked(job, rows, count);
    return (Listing){rows, job_ok(job) ? count : 0};
}

/* The first row whose key is not below `id`. */
static int32_t first_row_of(Listing listing, double id) {
    int32_t low = 0;
    for (int32_t high = listing.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (listing.rows[middle].key < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool row_is_of(Listing listing, int32_t row, double id) {
    return row < listing.count && listing.rows[row].key == id;
}

static void write_name(const Gazetteer *book, FeatureId kind, int32_t index) {
    write_plain(book->stream, feature_name(book->world, kind, index));
}

/* A region keeps the names of those that it does not list, unless it was saved in format 1. */
static void write_name_of_id(const Gazetteer *book, FeatureId kind, double id) {
    int32_t index = feature_by_id(book->world, kind, id);
    const NameBeyond *beyond = book->world->kept[KEPT_NAMES_BEYOND].records;
    for (size_t i = 0; index < 0 && i < kept_count(book->world, KEPT_NAMES_BEYOND); i++) {
        NameBeyond named = beyond[i];
        named.kind[sizeof named.kind - 1] = named.name[sizeof named.name - 1] = 0;
        if (named.id == id && text_equal(named.kind, feature_kind(kind)->name)) {
            write_plain(book->stream, named.name);
            return;
        }
    }
    write_plain(book->stream, index < 0 ? "lands beyond the map" : feature_name(book->world, kind, index));
}

/* A region lists a line once for each stretch of it. */
static bool is_repeat(const cuesta_world *world, FeatureId kind, int32_t index) {
    return feature_by_id(world, kind, feature_id(world, kind, index)) != index;
}

static void write_people(const Gazetteer *book, int32_t index) {
    static const char *const GROUNDS[TRAITS] = {"the coast", "marshes", "mountains", "forest"};
    const cuesta_world *world = book->world;
    Stream *stream = book->stream;
    stream_text(stream, "### ");
    write_name(book, FEATURE_PEOPLES, index);
    stream_text(stream, "\n\nThey hold ");
    write_amount(stream, column_number(world, PEOPLES_AREA_M2, index) / 1e6, "km², and ");
    write_count(stream, column_number(world, PEOPLES_POPULATION, index));
    stream_format(stream, " of them live in %s. They thrive at %g °C with %g mm of rain a year.",
                  world->about.ground_cell_m > 0 ? "their towns and villages" : "the places below",
                  column_number(world, PEOPLES_TEMPERATURE_C, index),
                  column_number(world, PEOPLES_PRECIPITATION_MM, index));
    for (int32_t trait = 0; trait < TRAITS; trait++) {
        double liking = column_number(world, liking_column(trait), index);
        if (abs_d(liking) >= 0.2) {
            stream_format(stream, " They %s %s.", liking > 0.6 ? "love" : liking > 0 ? "like" : "shun", GROUNDS[trait]);
        }
    }
    double family = column_number(world, PEOPLES_FAMILY, index);
    if (family != feature_id(world, FEATURE_PEOPLES, index)) {
        stream_text(stream, " Their speech is a dialect of that of the ");
        write_name_of_id(book, FEATURE_PEOPLES, family);
        stream_text(stream, ".");
    }
    stream_text(stream, "\n\nIn their names: ");
    write_plain(stream, column_text(world, PEOPLES_WORDS, index));
    stream_text(stream, ".\n\n");
}

static void write_site(const Gazetteer *book, int32_t index) {
    const cuesta_class *legend = column_field(book->world, SETTLEMENTS_SITE)->legend;
    const char *reasons = column_text(book->world, SETTLEMENTS_REASONS, index);
    for (const char *at = reasons, *end; *at; at = end + (*end == ' ')) {
        char word[NAME_BYTES];
        for (end = at; *end && *end != ' '; end++) {
        }
        text_format(word, (size_t)min_i((int32_t)(end - at) + 1, NAME_BYTES), "%s", at);
        int32_t reason = names_find(NAMES_OF(legend, REASONS), word);
        stream_format(book->stream, "%s%s",
                      at == reasons ? " It stands "
                      : *end        ? ", "
                                    : " and ",
                      SITE_PHRASES[max_i(reason, 0)]);
    }
    stream_text(book->stream, *reasons ? "." : "");
}

static void write_neighbours(const Gazetteer *book, double id) {
    const cuesta_world *world = book->world;
    Stream *stream = book->stream;
    int32_t listed = 0;
    for (int32_t row = first_row_of(book->road_ends, id); row_is_of(book->road_ends, row, id); row++) {
        int32_t road = book->road_ends.rows[row].item;
        if (is_repeat(world, FEATURE_ROADS, road)) {
            continue;
        }
        double from = column_number(world, ROADS_FROM, road), to = column_number(world, ROADS_TO, road);
        double hours = column_number(world, ROADS_HOURS, road);
        bool by_sea = column_number(world, ROADS_KIND, road) == SEA_LANE;
        double days = hours / (by_sea ? 24 : WALKING_HOURS_A_DAY);
        stream_text(stream, "- To ");
        write_name_of_id(book, FEATURE_SETTLEMENTS, from == id ? to : from);
        stream_format(stream, " by %s: ", column_text(world, ROADS_KIND, road));
        write_amount(stream, column_number(world, ROADS_LENGTH_M, road) / 1000, "km, ");
        write_amount(stream,
                     days >= 1.5    ? days
                     : hours >= 1.5 ? hours
                                    : 60 * hours,
                     days >= 1.5    ? "days"
                     : hours >= 1.5 ? "hours"
                                    : "minutes");
        stream_text(stream, by_sea ? " under sail\n" : " on foot\n");
        listed++;
    }
    stream_text(stream, listed ? "\n" : "");
}

static void write_position(const Gazetteer *book, FeatureId kind, int32_t index) {
    int32_t count;
    const cuesta_point *points = feature_points(book->world, kind, index, &count);
    if (points) {
        const cuesta_point *at = &points[kind == FEATURE_RIVERS ? count - 1 : count / 2];
        stream_format(book->stream, "%lld,%lld", (long long)at->x_m, (long long)at->y_m);
    }
}

static void write_settlement(const Gazetteer *book, int32_t index) {
    const cuesta_world *world = book->world;
    Stream *stream = book->stream;
    const char *meaning = column_text(world, SETTLEMENTS_MEANING, index);
    int32_t count;
    const cuesta_point *at = feature_points(world, FEATURE_SETTLEMENTS, index, &count);
    stream_text(stream, "### ");
    write_name(book, FEATURE_SETTLEMENTS, index);
    stream_format(stream, "\n\nA %s%s of ", column_number(world, SETTLEMENTS_IS_PORT, index) != 0 ? "port " : "",
                  column_text(world, SETTLEMENTS_KIND, index));
    write_count(stream, column_number(world, SETTLEMENTS_POPULATION, index));
    stream_text(stream,
                column_number(world, SETTLEMENTS_IS_CAPITAL, index) != 0 ? ", the capital of the " : ", held by the ");
    write_name_of_id(book, FEATURE_PEOPLES, column_number(world, SETTLEMENTS_PEOPLE, index));
    stream_text(stream, *meaning ? ". Its name means \"" : "");
    write_plain(stream, meaning);
    stream_text(stream, *meaning ? "\"." : ".");
    write_site(book, index);
    if (at && world->layers[LAYER_BIOME]) {
        stream_text(stream, " The land about it is ");
        for (const char *letter = world_biome(world, world_cell(world, at->x_m, at->y_m))->name; *letter; letter++) {
            stream_bytes(stream, *letter == '_' ? " " : letter, 1);
        }
        stream_text(stream, ", ");
        write_count(stream, at->z_m);
        stream_text(stream, " m above the sea. Position: ");
        write_position(book, FEATURE_SETTLEMENTS, index);
        stream_text(stream, ".");
    }
    stream_text(stream, "\n\n");
    write_neighbours(book, feature_id(world, FEATURE_SETTLEMENTS, index));
}

static void write_landmarks(const Gazetteer *book) {
    static const struct {
        ColumnId note, size;
        const char *title, *note_title, *size_title, *unit;
        double per_unit;
    } TABLES[] = {{AREAS_KIND, AREAS_AREA_M2, "Lands and seas", "Kind", "Area, about", "km²", 1e6},
                  {RIVERS_ENDS_IN, RIVERS_LENGTH_M, "Rivers", "Ends in", "Length", "km", 1e3},
                  {LAKES_KIND, LAKES_AREA_M2, "Lakes", "Water", "Area", "km²", 1e6},
                  {PEAKS_MEANING, PEAKS_HEIGHT_M, "Peaks", "Meaning", "Height", "m", 1},
                  {VOLCANOES_KIND, VOLCANOES_HEIGHT_M, "Volcanoes", "Kind", "Height", "m", 1},
                  {CROSSINGS_KIND, CROSSINGS_HEIGHT_M, "Passes", "Kind", "Height", "m", 1}};
    int32_t most = 12 + feature_count(book->world, FEATURE_SETTLEMENTS) / 8;
    for (int32_t table = 0; table < COUNT_OF(TABLES); table++) {
        FeatureId kind = column_kind(TABLES[table].note);
        int32_t listed = 0;
        for (int32_t index = 0; index < feature_count(book->world, kind) && (kind == FEATURE_AREAS || listed < most);
             index++) {
            if (!*feature_name(book->world, kind, index) || is_repeat(book->world, kind, index)) {
                continue;
            }
            if (listed++ == 0) {
                stream_format(book->stream, "## %s\n\n| Name | %s | %s | Position |\n|---|---|--:|--:|\n",
                              TABLES[table].title, TABLES[table].note_title, TABLES[table].size_title);
            }
            stream_text(book->stream, "| ");
            write_name(book, kind, index);
            stream_text(book->stream, " | ");
            write_plain(book->stream, column_text(book->world, TABLES[table].note, index));
            stream_text(book->stream, " | ");
            write_amount(book->stream, column_number(book->world, TABLES[table].size, index) / TABLES[table].per_unit,
                         TABLES[table].unit);
            stream_text(book->stream, " | ");
            write_position(book, kind, index);
            stream_text(book->stream, " |\n");
        }
        stream_text(book->stream, listed ? "\n" : "");
    }
}

void export_gazetteer(Export *export) {
    const cuesta_world *world = export->world;
    Gazetteer book = {.world = world, .stream = export_file(export, "gazetteer.md")};
    book.road_ends = list_road_ends(export->job, world);
    char title[2 * WORD_BYTES];
    world_title(world, title, sizeof title);
    stream_text(book.stream, "# ");
    write_plain(book.stream, title);
    stream_text(book.stream, "\n\nA gazetteer of ");
    stream_text(book.stream,
                world->about.ground_cell_m > 0 ? "a region of the world with seed " : "the world with seed ");
    write_plain(book.stream, world->seed);
    stream_text(book.stream, ". Positions are metres east and south, as `cuesta info --at` takes them.\n\n");
    for (int32_t index = 0; index < feature_count(world, FEATURE_PEOPLES); index++) {
        stream_text(book.stream, index ? "" : "## Peoples\n\n");
        write_people(&book, index);
    }
    stream_text(book.stream,
                feature_count(world, FEATURE_SETTLEMENTS) ? "## Settlements\n\n" : "Nobody has settled here.\n\n");
    for (int32_t index = 0; job_ok(export->job) && index < feature_count(world, FEATURE_SETTLEMENTS); index++) {
        write_settlement(&book, index);
    }
    write_landmarks(&book);
}
