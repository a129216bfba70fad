// Many small models as one mesh, since a phone pays for each call to draw.
import type { ModelMesh } from "cuesta";
import {
    BufferAttribute,
    BufferGeometry,
    Color,
    Float32BufferAttribute,
    Matrix4,
    Quaternion,
    Triangle,
    Vector3,
} from "three";

/** A model, and one place where it stands. */
export interface Copy {
    model: BufferGeometry;
    matrix: Matrix4;
    tint: Color;
}

/** Every copy of a model, moved by `placing`. */
export function copiesOf({ positions, colours, indices, instances }: ModelMesh, placing: Matrix4): Copy[] {
    const model = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(positions, 3))
        .setAttribute("color", new BufferAttribute(colours, 4, true))
        .setIndex(new BufferAttribute(indices, 1));
    if (!instances) return [{ model, matrix: placing, tint: new Color() }];
    const { count, translations, rotations, scales, tints } = instances;
    const [place, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    return Array.from({ length: count }, (_, i) => ({
        model,
        matrix: new Matrix4()
            .compose(
                place.fromArray(translations, 3 * i),
                turn.fromArray(rotations, 4 * i),
                scale.fromArray(scales, 3 * i),
            )
            .premultiply(placing),
        tint: new Color().fromArray(tints, 3 * i),
    }));
}

/** The same copies, of models changed once each. */
export function remodelled(copies: Copy[], change: (model: BufferGeometry) => BufferGeometry): Copy[] {
    const changed = new Map([...new Set(copies.map(({ model }) => model))].map((model) => [model, change(model)]));
    return copies.map((copy) => ({ ...copy, model: changed.get(copy.model)! }));
}

/** A model without its faces of less than this area, such as a far house's glazing bars. */
export function plainer(model: BufferGeometry, least_m2: number): BufferGeometry {
    const { position, color } = model.attributes;
    const [joins, face] = [model.index!.array, new Triangle()];
    const renumbered = new Map<number, number>();
    const indices: number[] = [];
    for (let i = 0; i < joins.length; i += 3) {
        if (face.setFromAttributeAndIndices(position, joins[i], joins[i + 1], joins[i + 2]).getArea() < least_m2)
            continue;
        for (const corner of joins.subarray(i, i + 3)) {
            if (!renumbered.has(corner)) renumbered.set(corner, renumbered.size);
            indices.push(renumbered.get(corner)!);
        }
    }
    const kept = (from: typeof position) =>
        new Float32BufferAttribute(
            [...renumbered.keys()].flatMap((i) => [from.getX(i), from.getY(i), from.getZ(i)]),
            3,
        );
    return new BufferGeometry()
        .setAttribute("position", kept(position))
        .setAttribute("color", kept(color))
        .setIndex(indices);
}

/** A model that spreads over a tile, as one copy for each of its triangles, which stands at its middle. */
export function loose({ model, matrix, tint }: Copy): Copy[] {
    const { position, color } = model.toNonIndexed().applyMatrix4(matrix).attributes;
    return Array.from({ length: position.count / 3 }, (_, i) => {
        const corners = [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(position, 3 * i + corner));
        const middle = new Triangle(...corners).getMidpoint(new Vector3());
        const colours = color.array.subarray(3 * i * color.itemSize, 3 * (i + 1) * color.itemSize);
        const triangle = new BufferGeometry()
            .setFromPoints(corners.map((corner) => corner.sub(middle)))
            .setAttribute("color", new BufferAttribute(colours, color.itemSize, color.normalized))
            .setIndex([0, 1, 2]);
        return { model: triangle, matrix: new Matrix4().setPosition(middle), tint };
    });
}

export function batch(copies: Copy[]): BufferGeometry {
    const corners = copies.reduce((sum, { model }) => sum + model.attributes.position.count, 0);
    const joins = copies.reduce((sum, { model }) => sum + model.index!.count, 0);
    const [positions, colours] = [new Float32Array(3 * corners), new Uint16Array(4 * corners)];
    const indices = corners > 0xffff ? new Uint32Array(joins) : new Uint16Array(joins);
    const point = new Vector3();
    let [corner, join] = [0, 0];
    for (const { model, matrix, tint } of copies) {
        const { position, color } = model.attributes;
        for (const index of model.index!.array) indices[join++] = corner + index;
        for (let i = 0; i < position.count; i++, corner++) {
            point
                .fromBufferAttribute(position, i)
                .applyMatrix4(matrix)
                .toArray(positions, 3 * corner);
            colours[4 * corner] = 0xffff * color.getX(i) * tint.r;
            colours[4 * corner + 1] = 0xffff * color.getY(i) * tint.g;
            colours[4 * corner + 2] = 0xffff * color.getZ(i) * tint.b;
            colours[4 * corner + 3] = 0xffff;
        }
    }
    return new BufferGeometry()
        .setAttribute("position", new BufferAttribute(positions, 3))
        .setAttribute("color", new BufferAttribute(colours, 4, true))
        .setIndex(new BufferAttribute(indices, 1));
}
