# frozen_string_literal: true

require_relative 'vector'

module Cadrelay
  module Geometry
    # One flat face: its outline, anticlockwise about its normal, and then its holes.
    class Polygon
      include Vector

      SLACK_MM = 1e-3

      # @return [Array<Array<Array<Float>>>]
      attr_reader :loops

      # @param points [Array<Array<Float>>] a closed loop
      # @return [Array<Float>] its normal, as long as its area
      def self.area_of(points)
        sum = points.drop(1).each_cons(2).reduce(Vector::ORIGIN) do |total, (one, other)|
          Vector.add(total, Vector.cross(Vector.subtract(one, points[0]), Vector.subtract(other, points[0])))
        end
        Vector.scale(sum, 0.5)
      end

      # @param loops [Array<Array<Array<Float>>>]
      def initialize(loops)
        @loops = loops
      end

      # @return [Array<Array<Float>>]
      def outline
        @loops.first
      end

      # @return [Array<Float>] the normal, as long as the area without the holes
      def area_vector
        @area_vector ||= begin
          outer, *holes = @loops.map { |points| Polygon.area_of(points) }
          holes.empty? ? outer : scale(outer, 1 - (holes.sum { |hole| norm(hole) } / norm(outer)))
        end
      end

      # @return [Float]
      def area
        norm(area_vector)
      end

      # @return [Array<Float>]
      def normal
        @normal ||= unit(area_vector)
      end

      # @param point [Array<Float>]
      # @return [Float] how far the point lies in front of the plane
      def height_of(point)
        dot(subtract(point, outline.first), normal)
      end

      # @return [Boolean]
      def flat?
        area.positive? && @loops.flatten(1).all? { |point| height_of(point).abs < SLACK_MM }
      end

      # @param point [Array<Float>]
      # @return [Float]
      def distance_to(point)
        return height_of(point).abs if over?(point)

        sides.map do |from, to|
          side = subtract(to, from)
          share = (dot(subtract(point, from), side) / dot(side, side)).clamp(0.0, 1.0)
          distance(point, add(from, scale(side, share)))
        end.min
      end

      # @param point [Array<Float>]
      # @return [Boolean] whether the point, dropped on the plane, falls on the face or its border
      def covers?(point)
        distance_to(point) < Math.hypot(height_of(point), SLACK_MM)
      end

      # @return [Array<Float>] a point on the face, clear of its border
      def inner_point
        from, to = outline.zip(outline.rotate).max_by { |ends| distance(*ends) }
        inwards = unit(cross(normal, subtract(to, from)))
        middle = scale(add(from, to), 0.5)
        tries = (0..12).lazy.map { |step| add(middle, scale(inwards, area / distance(from, to) / (2.1 * (2**step)))) }
        tries.find { |point| over?(point) } || middle
      end

      private

      # @return [Array<Array<Array<Float>>>]
      def sides
        @sides ||= @loops.flat_map { |points| points.zip(points.rotate) }
      end

      # @param point [Array<Float>]
      # @return [Boolean]
      def over?(point)
        x, y = subtract(point, scale(normal, height_of(point))).values_at(*across)
        u, v = across
        crossings = sides.count do |from, to|
          (from[v] > y) != (to[v] > y) && x < from[u] + ((to[u] - from[u]) * (y - from[v]) / (to[v] - from[v]))
        end
        crossings.odd?
      end

      # @return [Array<Integer>] the two axes along which the face spreads most
      def across
        @across ||= AXES - [AXES.max_by { |axis| normal[axis].abs }]
      end
    end
  end
end
