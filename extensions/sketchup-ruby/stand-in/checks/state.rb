# frozen_string_literal: true

Checks.check 'abort, undo and redo put back the very same entities' do
  group = operation('Box') { box([0, 0, 0], [10, 10, 4]) }
  before = group.entities.to_a
  model.start_operation('Cut', true)
  rectangle(group.entities, [0, 0, 4], 2, 3).pushpull(-4)
  equal(group.volume, -1)
  model.abort_operation
  equal(before - group.entities.to_a, [])
  operation('Cut') { rectangle(group.entities, [0, 0, 4], 2, 3).pushpull(-4) }
  equal(StandIn.undo_names, %w[Box Cut])
  Sketchup.undo
  solid(group, 400, 6, 12)
  Sketchup.undo
  raises(TypeError) { group.name }
  2.times { Sketchup.redo }
  solid(group, 376, 8, 18)
end

Checks.check 'an empty operation leaves no step, a nested one closes the first, and empty groups are purged' do
  operation('Nothing') { nil }
  model.start_operation('Outer', true)
  empty = root.add_group
  operation('Inner') { box([0, 0, 0], [1, 1, 1]) }
  equal([model.abort_operation, StandIn.undo_names, empty.valid?], [false, %w[Outer Inner], false])
  model.start_operation('Merged', true, false, true)
  model.abort_operation
  equal(root.size, 0)
end

Checks.check 'an edit through a copied group separates it, and one through the definition does not' do
  group = box([0, 0, 0], [1, 1, 1])
  copy = group.copy
  group.definition.entities.add_cpoint([0, 0, 0])
  copy.entities.add_cpoint([1, 0, 0])
  equal([group.entities.size, copy.entities.size], [19, 20])
end

Checks.check 'an open group has world coordinates' do
  group = box([0, 0, 0], [1, 1, 1]).transform!([10, 0, 0])
  top = face_at(group.entities, [0.5, 0.5, 1])
  model.active_path = [group]
  near([top.bounds.min.x, model.edit_transform.origin.x], [10, 10])
  point = model.active_entities.add_cpoint([12, 0, 0])
  model.close_active
  near([top.bounds.min.x, point.position.x], [0, 2])
end

Checks.check 'a dimension follows its vertices until they are erased' do
  group = box([0, 0, 0], [1, 1, 1])
  edge = group.entities.grep(Sketchup::Edge).find { |each| each.line[1].parallel?(Z_AXIS) }
  ends = edge.vertices.map { |vertex| [[group, vertex], vertex.position] }
  dimension = root.add_dimension_linear(*ends, [1, 0, 0])
  face_at(group.entities, [0.5, 0.5, 1]).pushpull(1)
  equal(dimension.text, '50.8 mm')
  group.entities.clear!
  equal(dimension.start_attached_to, nil)
end

Checks.check 'a positioned texture moves with its face, and pictures change with the camera' do
  Dir.mktmpdir do |folder|
    face = rectangle(root, [0, 0, 1], 4, 4)
    paths = %w[a.png b.png].map { |name| File.join(folder, name) }
    paths.each { |path| model.active_view.zoom(3).write_image(filename: path, width: 64, height: 48) }
    equal(File.binread(paths[0]) == File.binread(paths[1]), false)
    material = model.materials.add('Wood').tap { |made| made.texture = paths[0] }
    equal([material.texture.image_width, material.texture.image_height], [64, 48])
    face.position_material(material, [[0, 0, 1], [0, 0], [2, 0, 1], [1, 0]], true)
    root.transform_entities([5, 0, 0], [face])
    near(face.get_UVHelper.get_front_UVQ([9, 2, 1]).to_a, [2, 1, 1])
  end
end

Checks.check 'save rebinds, save_copy needs a saved model, and a file comes back whole' do
  Dir.mktmpdir do |folder|
    path = File.join(folder, '桌 子.skp')
    group = cylinder([0, 0, 0], 1, 2)
    group.material = 'red'
    group.set_attribute('notes', 'size', [1.5, '长', { lost: true }])
    id = group.persistent_id
    raises(RuntimeError) { model.save_copy(path) }
    equal([model.save(path), model.title], [true, '桌 子'])
    Sketchup.file_new
    copy = model.definitions.load(path).entities[0]
    equal([copy.material.name, copy.get_attribute('notes', 'size')], ['red', [1.5, '长', nil]])
    model.close(true)
    Sketchup.open_file(path)
    operation { face_at(model.find_entity_by_persistent_id(id).entities, [0, 0, 2]).pushpull(1) }
    solid(root[0], 3 * disc(1), 26, 72)
  end
end

Checks.check 'Windows reuses its Model object, and a Mac can have none' do
  first = model
  group = box([0, 0, 0], [1, 1, 1])
  model.close(true)
  equal([model.equal?(first), group.valid?], [true, false])
  StandIn.platform = :platform_osx
  model.close
  equal([model, first.valid?], [nil, false])
end

Checks.check 'a tick comes in during an export, and other threads are refused' do
  ticks = 0
  timer = UI.start_timer(1, true) { ticks += 1 }
  Dir.mktmpdir { |folder| model.export(File.join(folder, 'a.dae')) }
  UI.stop_timer(timer)
  equal(ticks, 1)
  Thread.new { raises(ThreadError) { Sketchup.active_model } }.join
end

Checks.check 'a Length is no Float, compares within the tolerance, and is text in JSON' do
  equal([25.4.mm.is_a?(Float), 1.0005.to_l == 1, JSON.generate([1.inch]), 1.inch + 1],
        [false, true, '["25.4 mm"]', 2.0])
end

Checks.check 'a glued component that is moved off its face goes back when the operation ends' do
  face = rectangle(root, [0, 0, 1], 4, 4)
  instance = box([0, 0, 0], [1, 1, 1]).transform!([1, 1, 1]).to_component
  raises(ArgumentError) { instance.glued_to = face }
  instance.definition.behavior.is2d = true
  instance.glued_to = face
  operation { instance.transform!([1, 0, 5]) }
  near(instance.transformation.origin.to_a, [2, 1, 1])
  equal(face.get_glued_instances, [instance])
end

Checks.check 'a scene moves the camera at once only with transitions off' do
  page = model.pages.add('Start')
  model.active_view.camera = Sketchup::Camera.new([0, 0, 9], ORIGIN, Y_AXIS)
  model.pages.selected_page = page
  near(model.active_view.camera.eye.to_a, [0, 0, 9])
  model.options['PageOptions']['ShowTransition'] = false
  model.pages.selected_page = page
  equal(model.active_view.camera.eye, page.camera.eye)
end
