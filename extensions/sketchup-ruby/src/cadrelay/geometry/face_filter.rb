# frozen_string_literal: true

require_relative '../refusal'
require_relative 'polygon'

module Cadrelay
  module Geometry
    # The wire's face filter, for flat faces. What is selected is the caller's to know.
    module FaceFilter
      module_function

      # @param polygons [Array<Polygon>] in world coordinates
      # @param filter [Hash]
      # @return [Array<Polygon>]
      def apply(polygons, filter)
        reach = filter[:farthest] && reach_of(polygons.flat_map(&:outline), filter[:farthest]).max
        found = polygons.select { |polygon| turned_right?(polygon, filter) && placed_right?(polygon, filter, reach) }
        return found if found.empty? || !filter[:nearest]

        filter[:nearest].map { |point| nearest(found, point) }.uniq
      end

      # @param points [Array<Array<Float>>]
      # @param direction [Array<Float>]
      # @return [Array<Float>]
      def reach_of(points, direction)
        towards = Vector.unit(direction)
        points.map { |point| Vector.dot(point, towards) }
      end

      # @param polygon [Polygon]
      # @param filter [Hash]
      # @return [Boolean]
      def turned_right?(polygon, filter)
        filter.fetch(:kind, 'plane') == 'plane' &&
          (!filter[:normal] || Vector.distance(polygon.normal, Vector.unit(filter[:normal])) < 1e-6) &&
          (!filter[:parallel] || Vector.dot(polygon.normal, Vector.unit(filter[:parallel])).abs < 1e-6)
      end

      # @param polygon [Polygon]
      # @param filter [Hash]
      # @param reach [Float, nil] the extreme of all the faces in the direction `farthest`
      # @return [Boolean]
      def placed_right?(polygon, filter, reach)
        (!filter[:inside] || polygon.outline.all? { |point| Vector.inside?(filter[:inside], point) }) &&
          (!reach || reach_of(polygon.outline, filter[:farthest]).min >= reach - 1e-4)
      end

      # @param polygons [Array<Polygon>]
      # @param point [Array<Float>]
      # @return [Polygon]
      def nearest(polygons, point)
        best, second = polygons.map { |polygon| [polygon.distance_to(point), polygon] }.min_by(2, &:first)
        return best.last unless second && second.first - best.first < 1e-4

        raise Refusal.new(:ambiguous, "Two faces are equally near #{point} mm. Give a point in the middle of one.")
      end
    end
  end
end
