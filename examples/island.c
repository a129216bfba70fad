/* Makes an island, prints it in characters, and says how long its main river is. */
#include <cuesta/cuesta.h>

#include <stdio.h>

int main(void) {
    cuesta_error error;
    cuesta_recipe *recipe = NULL;
    cuesta_world *world = NULL;
    if (cuesta_recipe_new(NULL, &recipe, &error) || cuesta_recipe_set_seed(recipe, "42", &error) ||
        cuesta_recipe_set_size(recipe, 257, 257, &error) || cuesta_recipe_set(recipe, "relief_m", 600, &error) ||
        cuesta_generate(recipe, NULL, &world, &error)) {
        fprintf(stderr, "%s\n", error.message);
        cuesta_recipe_free(recipe);
        return 1;
    }

    const cuesta_world_info *about = cuesta_world_about(world);
    const float *elevation_m = (const float *)cuesta_world_stored_layer(world, "elevation");
    for (int row = 0; row < about->height; row += 8) {
        for (int col = 0; col < about->width; col += 4) {
            float height_m = elevation_m[row * about->width + col];
            putchar(height_m <= 0 ? ' ' : height_m < 60 ? '.' : height_m < 250 ? 'o' : '^');
        }
        putchar('\n');
    }
    printf("The largest of %d rivers is %.0f m long.\n", cuesta_feature_count(world, "rivers"),
           cuesta_feature_number(world, "rivers", 0, "length_m"));

    cuesta_world_free(world);
    cuesta_recipe_free(recipe);
    return 0;
}
