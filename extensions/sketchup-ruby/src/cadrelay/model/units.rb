# frozen_string_literal: true

require_relative '../geometry/matrix'

module Cadrelay
  # The one boundary between the wire's millimetres and SketchUp's inches.
  module Units
    MM_PER_INCH = 25.4
    # By the model's LengthUnit. Yards count as feet: what matters is that the user does not think in millimetres.
    NAMES = %w[in ft mm cm m ft].freeze

    module_function

    # @param model [Sketchup::Model]
    # @return [String]
    def shown_in(model)
      NAMES.fetch(model.options['UnitsOptions']['LengthUnit'], 'in')
    end

    # @param millimetres [Numeric]
    # @return [Float]
    def inches(millimetres)
      millimetres / MM_PER_INCH
    end

    # @param point [Geom::Point3d, Geom::Vector3d]
    # @return [Array<Float>]
    def millimetres(point)
      point.to_a.map { |value| value.to_f * MM_PER_INCH }
    end

    # @param millimetres [Array<Numeric>]
    # @return [Geom::Point3d]
    def point(millimetres)
      Geom::Point3d.new(*millimetres.map { |value| inches(value) })
    end

    # @param millimetres [Array<Numeric>]
    # @return [Geom::Vector3d]
    def vector(millimetres)
      Geom::Vector3d.new(*millimetres.map { |value| inches(value) })
    end

    # A uniform scale may stand in the last element, as a divisor.
    # @param transformation [Geom::Transformation]
    # @return [Geometry::Matrix]
    def matrix(transformation)
      values = transformation.to_a
      *axes, origin = values.each_slice(4).map { |column| column.first(3).map { |value| value.to_f / values[15] } }
      Geometry::Matrix.new([*axes, Geometry::Vector.scale(origin, MM_PER_INCH)])
    end

    # @param matrix [Geometry::Matrix]
    # @return [Geom::Transformation]
    def transformation(matrix)
      *axes, origin = matrix.columns
      Geom::Transformation.new([*axes.flat_map { |axis| [*axis, 0.0] }, *origin.map { |value| inches(value) }, 1.0])
    end
  end
end
