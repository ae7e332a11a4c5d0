# frozen_string_literal: true

module Cadrelay
  module Geometry
    # Points and vectors as arrays of three Floats, in millimetres.
    module Vector
      ORIGIN = [0.0, 0.0, 0.0].freeze
      AXES = [0, 1, 2].freeze

      module_function

      # @param one [Array<Float>]
      # @param other [Array<Float>]
      # @return [Array<Float>]
      def add(one, other)
        [one[0] + other[0], one[1] + other[1], one[2] + other[2]]
      end

      # (see #add)
      def subtract(one, other)
        [one[0] - other[0], one[1] - other[1], one[2] - other[2]]
      end

      # (see #add)
      def cross(one, other)
        [(one[1] * other[2]) - (one[2] * other[1]), (one[2] * other[0]) - (one[0] * other[2]),
         (one[0] * other[1]) - (one[1] * other[0])]
      end

      # @param one [Array<Float>]
      # @param other [Array<Float>]
      # @return [Float]
      def dot(one, other)
        (one[0] * other[0]) + (one[1] * other[1]) + (one[2] * other[2])
      end

      # (see #dot)
      def distance(one, other)
        norm(subtract(one, other))
      end

      # @param vector [Array<Float>]
      # @param factor [Numeric]
      # @return [Array<Float>]
      def scale(vector, factor)
        [vector[0] * factor, vector[1] * factor, vector[2] * factor]
      end

      # @param vector [Array<Float>]
      # @return [Float]
      def norm(vector)
        Math.sqrt(dot(vector, vector))
      end

      # @param vector [Array<Float>]
      # @return [Array<Float>]
      def unit(vector)
        scale(vector, 1.0 / norm(vector))
      end

      # @param points [Array<Array<Float>>]
      # @return [Hash{Symbol => Array<Float>}] min and max
      def box(points)
        ranges = (points.empty? ? [ORIGIN] : points).transpose.map(&:minmax)
        { min: ranges.map(&:first), max: ranges.map(&:last) }
      end

      # @param box [Hash{Symbol => Array<Float>}]
      # @param point [Array<Float>]
      # @return [Boolean]
      def inside?(box, point)
        AXES.all? { |axis| point[axis].between?(box[:min][axis] - 1e-4, box[:max][axis] + 1e-4) }
      end
    end
  end
end
