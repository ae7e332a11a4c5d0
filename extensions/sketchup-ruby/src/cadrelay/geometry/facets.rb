# frozen_string_literal: true

require_relative 'matrix'
require_relative 'polygon'

module Cadrelay
  module Geometry
    # Flat faces and polylines on shared points: what is drawn into a group, or read from one.
    class Facets
      # @return [Array<Array<Float>>]
      attr_reader :points
      # @return [Array<Array<Array<Integer>>>] each face's loops
      attr_reader :faces
      # @return [Array<Array<Integer>>] the two ends of each edge that lies within a curved surface
      attr_reader :soft
      # @return [Array<Array<Integer>>]
      attr_reader :lines

      # @param shape [Hash] in the wire's format `facets`
      # @return [Facets]
      def self.from_wire(shape)
        new(shape[:points].map(&:to_f).each_slice(3).to_a, shape[:faces], shape[:soft], shape[:lines])
      end

      # @param outline [Array<Array<Float>>]
      # @param vector [Array<Float>]
      # @return [Facets]
      def self.prism(outline, vector)
        base = Vector.dot(Polygon.area_of(outline), vector).positive? ? outline : outline.reverse
        low = (0...base.length).to_a
        high = low.map { |index| index + base.length }
        sides = low.zip(low.rotate, high.rotate, high)
        new(base + base.map { |point| Vector.add(point, vector) }, [low.reverse, high, *sides].map { |loop| [loop] })
      end

      # @param points [Array<Array<Float>>]
      # @param faces [Array<Array<Array<Integer>>>]
      # @param soft [Array<Array<Integer>>]
      # @param lines [Array<Array<Integer>>]
      def initialize(points, faces, soft = [], lines = [])
        @points = points
        @faces = faces
        @soft = soft
        @lines = lines
      end

      # @param matrix [Matrix]
      # @return [Facets] still facing outwards after a mirror
      def mapped(matrix)
        faces = matrix.determinant.negative? ? @faces.map { |loops| loops.map(&:reverse) } : @faces
        Facets.new(@points.map { |point| matrix.point(point) }, faces, @soft, @lines)
      end

      # @param indices [Array<Integer>]
      # @return [Facets] with those faces pointing the other way
      def turned(indices)
        return self if indices.empty?

        faces = @faces.dup
        indices.each { |index| faces[index] = faces[index].map(&:reverse) }
        Facets.new(@points, faces, @soft, @lines)
      end

      # @return [Array<Polygon>]
      def polygons
        @polygons ||= @faces.map { |loops| Polygon.new(loops.map { |loop| @points.values_at(*loop) }) }
      end

      # @return [Array<Array<Integer>>] the ends of every side of every face, and of every piece of line
      def sides
        @faces.flatten(1).flat_map { |loop| loop.zip(loop.rotate) } + @lines.flat_map { |line| line.each_cons(2).to_a }
      end

      # @return [Integer]
      def edge_count
        edge_uses.length
      end

      # @return [Boolean] whether every edge has two faces, one on each side
      def closed?
        !@faces.empty? && edge_uses.each_value.all? { |forwards, backwards| forwards == 1 && backwards == 1 }
      end

      # @return [Float] negative for a solid whose faces all point inwards
      def signed_volume
        @signed_volume ||= polygons.sum do |polygon|
          Vector.dot(polygon.area_vector, Vector.subtract(polygon.outline.first, @points.first)) / 3
        end
      end

      # @param matrix [Matrix]
      # @return [Hash] the wire's measures of these facets under that map
      def measures(matrix)
        @box ||= Vector.box(@points)
        found = Vector.box((matrix.square? ? @box.values : @points).map { |point| matrix.point(point) })
        return found.merge(length: length(matrix), edges: sides.length) if @faces.empty?

        area = polygons.sum { |polygon| Vector.norm(matrix.area(polygon.area_vector)) }
        found.merge!(area: area, faces: @faces.length, edges: edge_count)
        closed? ? found.merge(volume: (signed_volume * matrix.determinant).abs) : found
      end

      private

      # @param matrix [Matrix]
      # @return [Float]
      def length(matrix)
        sides.sum { |from, to| Vector.norm(matrix.vector(Vector.subtract(@points[to], @points[from]))) }
      end

      # @return [Hash{Integer => Array<Integer>}] for each edge of a face, how often it is run each way
      def edge_uses
        @edge_uses ||= @faces.flatten(1).each_with_object({}) do |loop, uses|
          loop.each_with_index do |from, index|
            to = loop[index - 1]
            (uses[([from, to].min * @points.length) + [from, to].max] ||= [0, 0])[from < to ? 0 : 1] += 1
          end
        end
      end
    end
  end
end
