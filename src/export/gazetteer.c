/* The gazetteer: a world's peoples, places and landmarks in Markdown. */
#include "export/export.h"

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
    Listing peoples, settlements, road_ends;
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

/* In scratch memory. Settlements and peoples have ids that a float holds exactly. */
static Listing list_by(Job *job, const cuesta_world *world, FeatureId kind, const char *const *fields, int32_t each) {
    int32_t count = each * feature_count(world, kind);
    Ranked *rows = SCRATCH(job, Ranked, count);
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        double key = fields ? feature_number(world, kind, i / each, fields[i % each]) : feature_id(world, kind, i);
        rows[i] = (Ranked){(float)key, i / each};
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

static int32_t index_of_id(Listing listing, double id) {
    int32_t row = first_row_of(listing, id);
    return row_is_of(listing, row, id) ? listing.rows[row].item : -1;
}

static void write_name(const Gazetteer *book, FeatureId kind, int32_t index) {
    write_plain(book->stream, index < 0 ? "lands beyond the map" : feature_text(book->world, kind, index, "name"));
}

static void write_people(const Gazetteer *book, int32_t index) {
    static const char *const GROUNDS[TRAITS] = {"the coast", "marshes", "mountains", "forest"};
    const cuesta_world *world = book->world;
    Stream *stream = book->stream;
    stream_text(stream, "### ");
    write_name(book, FEATURE_PEOPLES, index);
    stream_text(stream, "\n\nThey hold ");
    write_amount(stream, feature_number(world, FEATURE_PEOPLES, index, "area_m2") / 1e6, "km², and ");
    write_count(stream, feature_number(world, FEATURE_PEOPLES, index, "population"));
    stream_format(stream, " of them live in the places below. They thrive at %g °C with %g mm of rain a year.",
                  feature_number(world, FEATURE_PEOPLES, index, "temperature_c"),
                  feature_number(world, FEATURE_PEOPLES, index, "precipitation_mm"));
    for (int32_t trait = 0; trait < TRAITS; trait++) {
        double liking = feature_number(world, FEATURE_PEOPLES, index, TRAIT_NAMES[trait]);
        if (abs_d(liking) >= 0.2) {
            stream_format(stream, " They %s %s.", liking > 0.6 ? "love" : liking > 0 ? "like" : "shun", GROUNDS[trait]);
        }
    }
    int32_t family = index_of_id(book->peoples, feature_number(world, FEATURE_PEOPLES, index, "family"));
    if (family != index) {
        stream_text(stream, " Their speech is a dialect of that of the ");
        write_name(book, FEATURE_PEOPLES, family);
        stream_text(stream, ".");
    }
    stream_text(stream, "\n\nIn their names: ");
    write_plain(stream, feature_text(world, FEATURE_PEOPLES, index, "words"));
    stream_text(stream, ".\n\n");
}

static void write_site(const Gazetteer *book, int32_t index) {
    const cuesta_class *legend =
        feature_kind(FEATURE_SETTLEMENTS)->fields[feature_field(FEATURE_SETTLEMENTS, "site")].legend;
    const char *reasons = feature_text(book->world, FEATURE_SETTLEMENTS, index, "reasons");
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
        double from = feature_number(world, FEATURE_ROADS, road, "from"),
               to = feature_number(world, FEATURE_ROADS, road, "to");
        double hours = feature_number(world, FEATURE_ROADS, road, "hours");
        bool by_sea = feature_number(world, FEATURE_ROADS, road, "kind") == SEA_LANE;
        double days = hours / (by_sea ? 24 : WALKING_HOURS_A_DAY);
        stream_text(stream, "- To ");
        write_name(book, FEATURE_SETTLEMENTS, index_of_id(book->settlements, from == id ? to : from));
        stream_format(stream, " by %s: ", feature_text(world, FEATURE_ROADS, road, "kind"));
        write_amount(stream, feature_number(world, FEATURE_ROADS, road, "length_m") / 1000, "km, ");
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
    const char *meaning = feature_text(world, FEATURE_SETTLEMENTS, index, "meaning");
    int32_t count;
    const cuesta_point *at = feature_points(world, FEATURE_SETTLEMENTS, index, &count);
    stream_text(stream, "### ");
    write_name(book, FEATURE_SETTLEMENTS, index);
    stream_format(stream, "\n\nA %s%s of ",
                  feature_number(world, FEATURE_SETTLEMENTS, index, "is_port") != 0 ? "port " : "",
                  feature_text(world, FEATURE_SETTLEMENTS, index, "kind"));
    write_count(stream, feature_number(world, FEATURE_SETTLEMENTS, index, "population"));
    stream_text(stream, feature_number(world, FEATURE_SETTLEMENTS, index, "is_capital") != 0 ? ", the capital of the "
                                                                                             : ", held by the ");
    write_name(book, FEATURE_PEOPLES,
               index_of_id(book->peoples, feature_number(world, FEATURE_SETTLEMENTS, index, "people")));
    stream_text(stream, *meaning ? ". Its name means \"" : "");
    write_plain(stream, meaning);
    stream_text(stream, *meaning ? "\"." : ".");
    write_site(book, index);
    const uint8_t *biome = world->layers[LAYER_BIOME];
    if (at && biome) {
        stream_text(stream, " The land about it is ");
        for (const char *letter = layer_info(LAYER_BIOME)->legend[biome[world_cell(world, at->x_m, at->y_m)]].name;
             *letter; letter++) {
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
        FeatureId kind;
        const char *title, *note, *note_title, *size, *size_title, *unit;
        double per_unit;
    } TABLES[] = {{FEATURE_AREAS, "Lands and seas", "kind", "Kind", "area_m2", "Area, about", "km²", 1e6},
                  {FEATURE_RIVERS, "Rivers", "ends_in", "Ends in", "length_m", "Length", "km", 1e3},
                  {FEATURE_LAKES, "Lakes", "kind", "Water", "area_m2", "Area", "km²", 1e6},
                  {FEATURE_PEAKS, "Peaks", "meaning", "Meaning", "height_m", "Height", "m", 1},
                  {FEATURE_VOLCANOES, "Volcanoes", "kind", "Kind", "height_m", "Height", "m", 1},
                  {FEATURE_CROSSINGS, "Passes", "kind", "Kind", "height_m", "Height", "m", 1}};
    int32_t most = 12 + feature_count(book->world, FEATURE_SETTLEMENTS) / 8;
    for (int32_t table = 0; table < COUNT_OF(TABLES); table++) {
        FeatureId kind = TABLES[table].kind;
        int32_t listed = 0;
        for (int32_t index = 0; index < feature_count(book->world, kind) && (kind == FEATURE_AREAS || listed < most);
             index++) {
            if (!*feature_text(book->world, kind, index, "name")) {
                continue;
            }
            if (listed++ == 0) {
                stream_format(book->stream, "## %s\n\n| Name | %s | %s | Position |\n|---|---|--:|--:|\n",
                              TABLES[table].title, TABLES[table].note_title, TABLES[table].size_title);
            }
            stream_text(book->stream, "| ");
            write_name(book, kind, index);
            stream_text(book->stream, " | ");
            write_plain(book->stream, feature_text(book->world, kind, index, TABLES[table].note));
            stream_text(book->stream, " | ");
            write_amount(book->stream,
                         feature_number(book->world, kind, index, TABLES[table].size) / TABLES[table].per_unit,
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
    static const char *const ENDS[] = {"from", "to"};
    Gazetteer book = {.world = world, .stream = export_file(export, "gazetteer.md")};
    book.peoples = list_by(export->job, world, FEATURE_PEOPLES, NULL, 1);
    book.settlements = list_by(export->job, world, FEATURE_SETTLEMENTS, NULL, 1);
    book.road_ends = list_by(export->job, world, FEATURE_ROADS, ENDS, COUNT_OF(ENDS));
    char title[2 * WORD_BYTES];
    world_title(world, title, sizeof title);
    stream_text(book.stream, "# ");
    write_plain(book.stream, title);
    stream_text(book.stream, "\n\nA gazetteer of the world with seed ");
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
