/* The codes of the legends in world/tables/region.def. */
#ifndef CUESTA_REGION_BUILD_LAND_USE_H
#define CUESTA_REGION_BUILD_LAND_USE_H

#define INSTANCE_CELL_M 4.04 /* on the ground; a little over 4, as a globe's cell is rounded */

typedef enum LandUse {
    LAND_WILD,
    LAND_ROAD,
    LAND_BRIDGE,
    LAND_SQUARE,
    LAND_BUILDING,
    LAND_GARDEN,
    LAND_GREEN,
    LAND_PASTURE,
    LAND_FIELD,
    LAND_FALLOW,
    LAND_HEDGE,
    LAND_USES
} LandUse;
typedef enum VillageForm {
    FORM_HARBOUR,
    FORM_BRIDGE_POINT,
    FORM_HILLTOP,
    FORM_LINEAR,
    FORM_GREEN,
    FORM_NUCLEATED,
    FORM_DISPERSED
} VillageForm;
typedef enum LaneKind { LANE_STREET, LANE_LANE, LANE_PATH, LANE_TRACK, LANE_PIER } LaneKind;
typedef enum BuildingUse {
    USE_HOUSE,
    USE_FARM,
    USE_BARN,
    USE_TEMPLE,
    USE_INN,
    USE_SMITHY,
    USE_MILL,
    USE_SHOP,
    USE_HALL,
    USE_WAREHOUSE
} BuildingUse;

#endif
