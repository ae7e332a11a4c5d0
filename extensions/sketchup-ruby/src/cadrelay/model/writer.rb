# frozen_string_literal: true

require_relative '../refusal'
require_relative 'kinds'
require_relative 'units'

module Cadrelay
  # Draws facets as whole faces with outward normals and softened curves.
  class Writer
    # SketchUp merges points within 0.0254 mm. Anything with a shorter edge than this is drawn enlarged, then shrunk.
    SHORT_EDGE_MM = 0.5
    MAX_ENLARGEMENT = 1000.0

    # @param entities [Sketchup::Entities] a collection with no face of its own
    # @param facets [Geometry::Facets] in its coordinates
    def initialize(entities, facets)
      @entities = entities
      @facets = facets
      shortest = facets.sides.map { |ends| Geometry::Vector.distance(*facets.points.values_at(*ends)) }.min
      @enlargement = (SHORT_EDGE_MM / shortest).clamp(1.0, MAX_ENLARGEMENT)
      @points = facets.points.map { |point| Units.point(Geometry::Vector.scale(point, @enlargement)) }
    end

    # @return [void]
    def draw
      before = @entities.to_a
      @entities.respond_to?(:build) ? build : add
      @facets.lines.each { |line| line.length > 2 ? @entities.add_curve(at(line)) : @entities.add_edges(at(line)) }
      drawn = (@entities.to_a - before).select { |entity| Kinds.raw?(entity) }
      faces = drawn.grep(Sketchup::Face).length
      if faces != @facets.faces.length
        raise Refusal.new(:failed,
                          "SketchUp drew #{faces} of #{@facets.faces.length} faces.")
      end

      soften(drawn.grep(Sketchup::Edge))
      untag(drawn)
      @entities.transform_entities(Geom::Transformation.scaling(1 / @enlargement), drawn) if @enlargement > 1
    end

    private

    # @param indices [Array<Integer>]
    # @return [Array<Geom::Point3d>]
    def at(indices)
      @points.values_at(*indices)
    end

    # From SketchUp 2022 on.
    # @return [void]
    def build
      faces = []
      @entities.build do |builder|
        faces = @facets.faces.map { |outer, *holes| builder.add_face(at(outer), holes: holes.map { |hole| at(hole) }) }
      end
      faces.zip(@facets.polygons) { |face, polygon| orient(face, polygon) }
    end

    # A mesh is fast but has no holes, so faces with holes are drawn one by one, and first.
    # @return [void]
    def add
      holed, plain = @facets.faces.zip(@facets.polygons).partition { |loops, _| loops.length > 1 }
      holed.each do |(outer, *holes), polygon|
        orient(add_face(outer), polygon)
        holes.each { |hole| add_face(hole).erase! }
      end
      return if plain.empty?

      mesh = Geom::PolygonMesh.new(@points.length, plain.length)
      numbers = Hash.new { |known, index| known[index] = mesh.add_point(@points[index]) }
      plain.each { |(outer), _| mesh.add_polygon(numbers.values_at(*outer)) }
      @entities.add_faces_from_mesh(mesh, Geom::PolygonMesh::NO_SMOOTH_OR_HIDE)
    end

    # @param indices [Array<Integer>]
    # @return [Sketchup::Face]
    def add_face(indices)
      @entities.add_face(at(indices)) || raise(Refusal.new(:failed, 'SketchUp could not draw one of the faces.'))
    end

    # A face drawn at z = 0 points down, whatever the order of its points.
    # @param face [Sketchup::Face]
    # @param polygon [Geometry::Polygon]
    # @return [void]
    def orient(face, polygon)
      face.reverse! if Geometry::Vector.dot(face.normal.to_a, polygon.normal).negative?
    end

    # What is drawn takes the active tag, and would vanish from its group whenever that tag is hidden.
    # @param drawn [Array<Sketchup::Drawingelement>]
    # @return [void]
    def untag(drawn)
      model = @entities.model
      none = model.layers[0]
      drawn.each { |entity| entity.layer = none } unless model.active_layer == none
    end

    # @param edges [Array<Sketchup::Edge>]
    # @return [void]
    def soften(edges)
      return if @facets.soft.empty?

      key = ->(points) { points.map { |point| point.to_a.map { |value| ((value.to_f * 1e4) + 0.137).floor } }.sort }
      soft = @facets.soft.to_h { |ends| [key.call(at(ends)), true] }
      edges.select { |edge| soft[key.call(edge.vertices.map(&:position))] }.each do |edge|
        edge.soft = true
        edge.smooth = true
      end
    end
  end
end
