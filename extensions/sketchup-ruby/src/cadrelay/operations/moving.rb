# frozen_string_literal: true

require_relative '../geometry/face_filter'
require_relative 'vertices'

module Cadrelay
  module Operations
    # The operations that move entities and faces.
    module Moving
      FOLDS = 'would fold, tilt or turn inside out the faces that are joined to it.'

      module_function

      # @param transaction [Transaction]
      # @param operation [Hash]
      # @return [Array<Place>]
      def transform(transaction, operation)
        matrix = Geometry::Matrix.from_wire(operation[:matrix])
        raise Refusal.new(:invalid, 'A scale of zero would flatten the entity.') if matrix.determinant.abs < 1e-18

        places = transaction.outermost(operation[:targets]).map { |place| transaction.own(place) }
        raw, others = places.partition { |place| Kinds.raw?(place.entity) }
        together(transaction, others, matrix) do
          raw.group_by { |place| place.path[0..-2] }.each_value { |some| move_raw(some, matrix, true) }
        end
        places
      end

      # Moves each once: one that is glued may already have gone along with what it is glued to.
      # @param transaction [Transaction]
      # @param places [Array<Place>] no faces or edges
      # @param matrix [Geometry::Matrix] in the world
      # @yield moves the faces and edges
      # @return [Object] the block's value
      def together(transaction, places, matrix)
        glued, free = places.partition { |place| Kinds.glue_of(place.entity) }
        before = glued.to_h { |place| [place, place.entity.transformation.to_a] }
        yield.tap do
          free.each { |place| move(transaction, place, matrix) }
          before.each { |place, placed| move(transaction, place, matrix) if place.entity.transformation.to_a == placed }
        end
      end

      # @param transaction [Transaction]
      # @param place [Place] anything but a face or an edge
      # @param matrix [Geometry::Matrix] in the world
      # @return [void]
      def move(transaction, place, matrix)
        entity = place.entity
        local = matrix.within(place.frame)
        return place.holder.transform_entities(Units.transformation(local), [entity]) unless place.instance?

        placed = Units.matrix(entity.transformation)
        unglue(transaction, place) if Kinds.glue_of(entity) && leaves_plane?(placed, local)
        riders(transaction.index, entity).each do |instance, was|
          instance.transformation = Units.transformation(was.followed_by(local))
        end
      end

      # Only the Move tool is said to take along what is glued to a group or component.
      # @param index [Index]
      # @param instance [Sketchup::Group, Sketchup::ComponentInstance]
      # @return [Array<Array(Sketchup::Drawingelement, Geometry::Matrix)>] it and all that is glued to it, as they stand
      def riders(index, instance)
        glued = index.glued_to(instance).flat_map { |each| riders(index, each) }
        [[instance, Units.matrix(instance.transformation)], *glued]
      end

      # @param placed [Geometry::Matrix] a glued instance's, whose XY plane lies on its face
      # @param matrix [Geometry::Matrix]
      # @return [Boolean]
      def leaves_plane?(placed, matrix)
        matrix.within(placed).columns.values_at(0, 1, 3).any? { |column| column[2].abs > 1e-6 }
      end

      # SketchUp would put it back on its face later.
      # @param transaction [Transaction]
      # @param place [Place]
      # @return [void]
      def unglue(transaction, place)
        transaction.lose(place, ['its gluing to a face'])
        place.entity.glued_to = nil
      end

      # @param places [Array<Place>] faces and edges of one collection
      # @param matrix [Geometry::Matrix] in the world
      # @param tilt [Boolean]
      # @return [void]
      def move_raw(places, matrix, tilt)
        first = places.first
        vertices = Vertices.new(places.flat_map { |place| place.entity.vertices }.uniq, matrix.within(first.frame))
        raise Refusal.new(:failed, "Moving #{first.label} #{FOLDS}") unless vertices.clean?(tilt)

        vertices.move(first.holder)
        first.document.index.changed(first.entity.parent)
      end

      # @param transaction [Transaction]
      # @param operation [Hash]
      # @return [Array(Array<Place>, Integer)]
      def move_faces(transaction, operation)
        target = transaction.one(operation[:target])
        solid = target.instance? && !target.group? && target.contents.facets.closed?
        transaction.decline if solid && (target.contents.facets.soft.any? || target.contents.reversed.any?)
        place = transaction.own_faces(target, operation[:all_instances])
        faces = chosen(place, operation[:faces])
        transaction.decline if solid && !(faces.one? && safe?(place, faces.first, operation[:by]))
        raise Refusal.new(:failed, "No face of #{place.label} matches #{operation[:faces].to_json}.") if faces.empty?

        shift_all(faces, *operation.values_at(:by, :extrude))
        [[place], faces.length]
      end

      # Faces that go the same way are moved as one, or the corners that they share would go twice as far.
      # @param faces [Array<Place>]
      # @param by [Numeric, Array<Numeric>]
      # @param extrude [Boolean]
      # @return [void]
      def shift_all(faces, by, extrude)
        return faces.each { |face| push(face, by) } if extrude

        ways = faces.group_by { |face| motion(face, by).columns[3].map { |value| (value * 1e6).round } }
        ways.each_value { |some| move_raw(some, motion(some.first, by), false) }
      end

      # @param place [Place] a face, or an instance
      # @param filter [Hash]
      # @return [Array<Place>]
      def chosen(place, filter)
        faces = place.facets.polygons.zip(place.contents.faces).to_h
        faces.select! { |_, face| place.document.model.selection.contains?(face) } if filter[:selected]
        Geometry::FaceFilter.apply(faces.keys, filter).map do |polygon|
          place.instance? ? place.child(faces[polygon]) : place
        end
      end

      # @param place [Place] a solid
      # @param face [Place]
      # @param by [Numeric, Array<Numeric>]
      # @return [Boolean] whether the face slides along its neighbours, and passes no other corner of the solid
      def safe?(place, face, by)
        polygon = face.facets.polygons.first
        reach = by.is_a?(Array) ? Geometry::Vector.dot(by, polygon.normal) : by
        passes = place.facets.points.any? { |point| (polygon.height_of(point) / reach).between?(1e-6, 1 + 1e-6) }
        !passes && slides?(face, by)
      end

      # @param face [Place]
      # @param by [Numeric, Array<Numeric>]
      # @return [Boolean]
      def slides?(face, by)
        Vertices.new(face.entity.vertices, motion(face, by).within(face.frame)).clean?(false)
      end

      # @param face [Place]
      # @param by [Numeric, Array<Numeric>] a distance along the normal, or a vector
      # @return [Geometry::Matrix]
      def motion(face, by)
        vector = by.is_a?(Array) ? by : Geometry::Vector.scale(face.facets.polygons.first.normal, by)
        Geometry::Matrix.translation(vector)
      end

      # A face whose neighbours all run along the push is moved, which keeps its id. Any other needs `pushpull`.
      # @param face [Place]
      # @param by [Numeric, Array<Numeric>]
      # @return [void]
      def push(face, by)
        entity = face.entity
        joined = entity.edges.all? { |edge| edge.faces.length == 2 }
        return move_raw([face], motion(face, by), false) if joined && slides?(face, by)

        pull(face, motion(face, by).within(face.frame).columns[3])
      end

      # @param face [Place]
      # @param vector [Array<Float>] in the coordinates that it reports
      # @return [void]
      def pull(face, vector)
        entity = face.entity
        key = [face.parent&.entity&.persistent_id, entity.persistent_id]
        entities = face.holder
        goal = Geometry::Vector.add(face.contents.facets.polygons.first.inner_point, vector)
        before = entities.grep(Sketchup::Face)
        entity.pushpull(Units.inches(Geometry::Vector.dot(vector, entity.normal.to_a)))
        # The pushed face may be a new entity, and then takes over the old one's id.
        face.document.successors[key] = (entities.grep(Sketchup::Face) - before).find do |made|
          Reader.new([made]).facets.polygons.first.distance_to(goal) < 1e-3
        end
        face.document.drop_index
      end
    end
  end
end
