# frozen_string_literal: true

Checks.check 'a face on the ground points down, and a prism points outwards whichever way it grows' do
  near(rectangle(root, [0, 0, 0], 2, 3).normal.to_a, [0, 0, -1])
  near(rectangle(root, [0, 0, 1], 2, 3).normal.to_a, [0, 0, 1])
  [0, 1].product([4, -4]) { |z, height| solid(box([0, 0, z], [2, 3, height]), 24, 6, 12) }
end

Checks.check 'the face of a solid moves, and stays the same face' do
  group = box([0, 0, 0], [2, 3, 4])
  top = face_at(group.entities, [1, 1, 4])
  top.pushpull(-1.5)
  solid(group, 15, 6, 12)
  near(top.bounds.max.z, 2.5)
end

Checks.check 'an inner face makes a hole, which stays when that face is erased' do
  group = root.add_group
  outer = rectangle(group.entities, [0, 0, 0], 10, 10)
  [2, 6].each { |x| rectangle(group.entities, [x, 2, 0], 2, 2).erase! }
  equal([outer.loops.size, outer.classify_point([3, 3, 0])], [3, Sketchup::Face::PointOutside])
  raise_up(outer, 2)
  solid(group, 184, 14, 36)
end

Checks.check 'an inner face pushed in makes a recess, then an opening; pulled out, a boss' do
  group = box([0, 0, 0], [10, 10, 4])
  rectangle(group.entities, [2, 2, 4], 2, 3).pushpull(-1)
  solid(group, 394, 11, 24)
  face_at(group.entities, [3, 3, 3]).pushpull(-3)
  solid(group, 376, 10, 24)
  rectangle(group.entities, [6, 6, 4], 1, 1).pushpull(2)
  solid(group, 378, 15, 36)
end

Checks.check 'a face at a corner cuts a notch, a step, or a whole slice' do
  { 1 => [394, 9, 21], 4 => [376, 8, 18], -2 => [412, 9, 21] }.each do |depth, expected|
    group = box([0, 0, 0], [10, 10, 4])
    rectangle(group.entities, [0, 0, 4], 2, 3).pushpull(-depth)
    solid(group, *expected)
  end
  group = box([0, 0, 0], [10, 10, 4])
  group.entities.add_line([3, 0, 4], [3, 10, 4])
  face_at(group.entities, [1, 1, 4]).pushpull(-4)
  solid(group, 280, 6, 12)
end

Checks.check 'a recess pulled level again leaves the solid whole' do
  group = box([0, 0, 0], [10, 10, 4])
  rectangle(group.entities, [0, 0, 4], 2, 3).pushpull(-1)
  face_at(group.entities, [1, 1, 3]).pushpull(1)
  solid(group, 400)
end

Checks.check 'lines split the edges and faces that they cross, and erasing them heals those' do
  rectangle(root, [0, 0, 0], 4, 4)
  line = root.add_line([1, 0, 0], [1, 4, 0])
  near(root.grep(Sketchup::Face).map(&:area).sort, [4, 12])
  line.erase!
  equal([root.size, root.grep(Sketchup::Face)[0].area], [5, 16])
  rectangle(root, [2, 2, 0], 4, 4)
  near(root.grep(Sketchup::Face).map(&:area).sort, [4, 12, 12])
end

Checks.check 'a circle on a face splits it, and add_face then gives nil' do
  rectangle(root, [0, 0, 0], 10, 10)
  equal(root.add_face(root.add_circle([5, 5, 0], Z_AXIS, 2)), nil)
  near(root.grep(Sketchup::Face).map(&:area).sort, [disc(2), 100 - disc(2)])
end

Checks.check 'points within a thousandth of an inch merge' do
  equal(root.add_line([0, 0, 0], [0.0009, 0, 0]), nil)
  raises(ArgumentError) { rectangle(root, [0, 0, 0], 0.0009, 1) }
  equal(root.add_line([0, 0, 0], [1, 0, 0]).end, root.add_line([1.0009, 0, 0], [1, 1, 0]).start)
end

Checks.check 'a mesh fills an empty group only, and softens unless told not to' do
  mesh = Geom::PolygonMesh.new
  [[0, 0, 0], [3, 0, 0], [0, 3, 0], [0, 0, 4]].each { |point| mesh.add_point(point) }
  [[1, 3, 2], [1, 2, 4], [2, 3, 4], [3, 1, 4]].each { |polygon| mesh.add_polygon(polygon) }
  group = root.add_group
  equal(Array.new(2) { group.entities.fill_from_mesh(mesh) }, [true, false])
  solid(group, 6, 4, 6)
  equal(group.entities.grep(Sketchup::Edge).all?(&:soft?), true)
end

Checks.check 'subtract takes the receiver from the argument, and erases both' do
  plate = box([0, 0, 0], [10, 8, 1])
  holes = [[2, 2], [8, 2], [2, 6], [8, 6]].map { |x, y| cylinder([x, y, x == 2 ? 0 : -1], 1, x == 2 ? 1 : 3) }
  result = holes.reduce(plate) { |target, cutter| cutter.subtract(target) }
  solid(result, 80 - (4 * disc(1)), 102, 300)
  equal([plate, *holes].any?(&:valid?), false)
  equal(result.entities.grep(Sketchup::Edge).count(&:soft?), 96)
end

Checks.check 'booleans of touching and overlapping boxes have whole faces' do
  solid(box([0, 0, 0], [2, 2, 2]).union(box([2, 0, 0], [2, 2, 2])), 16, 6, 12)
  solid(box([0, 0, 0], [2, 2, 2]).union(box([1, 1, 1], [2, 2, 2])), 15, 12, 30)
  solid(box([0, 0, 0], [2, 2, 2]).intersect(box([1, 0, 1], [2, 2, 2])), 2, 6, 12)
  solid(box([1, 1, 1], [1, 1, 1]).subtract(box([0, 0, 0], [3, 3, 3])), 26, 12, 24)
  equal(box([0, 0, 0], [1, 1, 1]).intersect(box([5, 0, 0], [1, 1, 1])), nil)
end

Checks.check 'a union and an intersection of turned solids add up to the solids' do
  random = Random.new(7)
  8.times do
    turn = Geom::Transformation.rotation(ORIGIN, Array.new(3) { random.rand - 0.5 }, random.rand * 3)
    union, common = %i[union intersect].map do |name|
      box([-1, -1, -1], [2, 3, 2]).public_send(name, cylinder([0, 0, -2], 0.8, 4).transform!(turn))
    end
    equal((union.volume + common.volume - 12 - (4 * disc(0.8))).abs < 1e-3, true)
  end
end

Checks.check 'moved vertices stretch faces, and fold those that are no longer flat' do
  group = box([0, 0, 0], [2, 2, 2])
  top = face_at(group.entities, [1, 1, 2])
  group.entities.transform_by_vectors(top.vertices, [[0, 0, 1]] * 4)
  solid(group, 12, 6, 12)
  group.entities.transform_entities(Geom::Transformation.translation([0, 0, 1]), top.vertices.first(1))
  equal([faces(group).size, group.manifold?], [7, true])
end

Checks.check 'a mirrored and scaled group explodes into outward faces' do
  outer = root.add_group
  box([0, 0, 0], [1, 2, 3], outer.entities).transform!(Geom::Transformation.scaling(-2, 1, 1)).explode
  solid(outer, 12, 6, 12)
  near(outer.bounds.min.to_a, [-2, 0, 0])
end

Checks.check 'geometry still merges among thousands of edges' do
  operation { 40.times { |i| 40.times { |j| rectangle(root, [i, j, 0], 1, 1) } } }
  equal([root.grep(Sketchup::Face).size, root.grep(Sketchup::Edge).size], [1600, 2 * 40 * 41])
end
