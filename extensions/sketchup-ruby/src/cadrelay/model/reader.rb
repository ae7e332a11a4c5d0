# frozen_string_literal: true

require 'digest'
require_relative '../geometry/facets'
require_relative '../geometry/winding'
require_relative 'kinds'
require_relative 'units'

module Cadrelay
  # Some entities as plain geometry, in the coordinates that they report.
  class Reader
    # @return [Array<Sketchup::Entity>]
    attr_reader :entities
    # @return [Array<Sketchup::Face>] in the order of the facets
    attr_reader :faces

    # @param entities [Array<Sketchup::Entity>]
    def initialize(entities)
      @entities = entities
      @faces = entities.grep(Sketchup::Face)
    end

    # @return [Boolean] whether there are groups or components among them
    def nested?
      @nested = @entities.any? { |entity| Kinds.instance?(entity) } if @nested.nil?
      @nested
    end

    # @return [Geometry::Facets] for a solid, with every face pointing outwards
    def facets
      @facets ||= drawn.turned(reversed)
    end

    # @return [Array<Integer>] the faces of a solid that point inwards
    def reversed
      @reversed ||= begin
        odd = drawn.closed? ? [] : Geometry::Winding.reversed(drawn.faces)
        agreed = drawn.turned(odd)
        agreed.closed? && agreed.signed_volume.negative? ? @faces.each_index.to_a - odd : odd
      end
    end

    # @return [Geometry::Facets] with each face as it points
    def drawn
      @drawn ||= begin
        numbers = Hash.new { |known, vertex| known[vertex] = known.length }
        faces = @faces.map { |face| loops_of(face).map { |loop| numbers.values_at(*loop.vertices) } }
        edges = @entities.grep(Sketchup::Edge)
        loose = @faces.empty? ? edges : edges.select { |edge| edge.faces.empty? }
        ends = ->(edge) { numbers.values_at(*edge.vertices) }
        soft, lines = [edges.select(&:soft?), loose].map { |some| some.map(&ends) }
        Geometry::Facets.new(numbers.keys.map { |vertex| Units.millimetres(vertex.position) }, faces, soft, lines)
      end
    end

    # @param matrix [Geometry::Matrix] to their definition's own coordinates
    # @return [String] the same for as long as the faces are, in whatever order SketchUp keeps them
    def fingerprint(matrix)
      @fingerprint ||= begin
        # The odd offset keeps round dimensions away from the boundary between two roundings.
        places = facets.points.map { |point| matrix.point(point).map { |value| ((value * 1000) + 0.137).floor } }.sort
        Digest::SHA256.hexdigest([facets.faces.length, facets.edge_count, *places.flatten].pack('q*'))
      end
    end

    # @param matrix [Geometry::Matrix] to the world
    # @return [Hash] in the wire's format `mesh`
    def mesh(matrix)
      numbers = Hash.new { |known, point| known[point] = known.length }
      corners = @faces.map { |face| triangles_of(face).map { |point| numbers[point] } }
      reversed.each { |face| corners[face].reverse! }
      corners = matrix.determinant.negative? ? corners.flatten.reverse : corners.flatten
      lines = @faces.empty? ? facets.lines.map { |line| pack(facets.points.values_at(*line), matrix) } : nil
      { format: 'mesh', positions: pack(numbers.keys, matrix), triangles: [corners.pack('V*')].pack('m0'),
        lines: lines }.compact
    end

    private

    # @param face [Sketchup::Face]
    # @return [Array<Sketchup::Loop>] the outer one first
    def loops_of(face)
      face.loops.partition(&:outer?).flatten(1)
    end

    # @param face [Sketchup::Face]
    # @return [Array<Array<Float>>] three points for each triangle
    def triangles_of(face)
      mesh = face.mesh
      points = mesh.points.map { |point| Units.millimetres(point).map { |value| value + 0.0 } }
      # Indices count from 1, and are negative where an edge is hidden.
      mesh.polygons.flatten.map { |index| points[index.abs - 1] }
    end

    # @param points [Array<Array<Float>>]
    # @param matrix [Geometry::Matrix]
    # @return [String]
    def pack(points, matrix)
      [points.flat_map { |point| matrix.point(point) }.pack('E*')].pack('m0')
    end
  end
end
