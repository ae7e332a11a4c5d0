# frozen_string_literal: true

require_relative '../model/look'
require_relative '../model/place'

module Cadrelay
  module Operations
    # Moves vertices in place, so that faces keep their ids and paint, and dimensions stay attached.
    class Vertices
      # @param vertices [Array<Sketchup::Vertex>] of one collection
      # @param matrix [Geometry::Matrix] in the coordinates that they report
      def initialize(vertices, matrix)
        @matrix = matrix
        @moving = vertices.to_h { |vertex| [vertex, Units.millimetres(vertex.position)] }
        faces = vertices.flat_map(&:faces).uniq
        @whole, @torn = faces.partition { |face| face.vertices.all? { |vertex| @moving[vertex] } }
      end

      # @param tilt [Boolean] whether a face may change its slope
      # @return [Boolean] whether the faces that straddle the move stay flat, and the right way out
      def clean?(tilt)
        @torn.all? do |face|
          loops = face.loops.partition(&:outer?).flatten(1).map { |loop| loop.vertices.map { |vertex| after(vertex) } }
          moved = Geometry::Polygon.new(loops)
          moved.flat? && Geometry::Vector.dot(moved.normal, face.normal.to_a) > (tilt ? 0 : 1 - 1e-9) && simple?(moved)
        end
      end

      # @param entities [Sketchup::Entities]
      # @return [void]
      def move(entities)
        looks = @whole.map { |face| [face, Look.new(face, Reader.new([face]).facets.polygons.first)] }
        glued = @whole.flat_map(&:get_glued_instances).to_h { |each| [each, Units.matrix(each.transformation)] }
        vectors = @moving.map { |vertex, point| Units.vector(Geometry::Vector.subtract(after(vertex), point)) }
        entities.transform_by_vectors(@moving.keys, vectors)
        looks.each { |face, look| look.pin(face, @matrix) }
        glued.each { |instance, placed| instance.transformation = Units.transformation(placed.followed_by(@matrix)) }
      end

      private

      # @param vertex [Sketchup::Vertex]
      # @return [Array<Float>]
      def after(vertex)
        @moving[vertex] ? @matrix.point(@moving[vertex]) : Units.millimetres(vertex.position)
      end

      # @param polygon [Geometry::Polygon]
      # @return [Boolean] whether no edge has vanished, and each hole is still inside the outline and outside the others
      def simple?(polygon)
        outline, *holes = polygon.loops.map { |points| Geometry::Polygon.new([points]) }
        sides = polygon.loops.flat_map { |points| points.zip(points.rotate) }
        sides.all? { |ends| Geometry::Vector.distance(*ends) > 1e-3 } &&
          holes.all? do |hole|
            hole.outline.all? { |point| outline.covers?(point) } &&
              (holes - [hole]).none? { |other| hole.outline.any? { |point| other.covers?(point) } }
          end
      end
    end
  end
end
