# frozen_string_literal: true

require_relative 'vector'

module Cadrelay
  module Geometry
    # An affine map in millimetres.
    class Matrix
      # The images of X, Y and Z, and then of the origin.
      # @return [Array<Array<Float>>]
      attr_reader :columns

      # @param rows [Array<Numeric>] three rows of four, as on the wire
      # @return [Matrix]
      def self.from_wire(rows)
        new(rows.map(&:to_f).each_slice(4).to_a.transpose)
      end

      # @param vector [Array<Float>]
      # @return [Matrix]
      def self.translation(vector)
        new([*IDENTITY.columns.first(3), vector])
      end

      # @param columns [Array<Array<Float>>]
      def initialize(columns)
        @columns = columns
      end

      IDENTITY = new([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], Vector::ORIGIN])

      # @return [Array<Float>]
      def to_wire
        @columns.transpose.flatten
      end

      # @param vector [Array<Float>]
      # @return [Array<Float>]
      def vector(vector)
        x, y, z = @columns
        Vector::AXES.map { |row| (x[row] * vector[0]) + (y[row] * vector[1]) + (z[row] * vector[2]) }
      end

      # @param point [Array<Float>]
      # @return [Array<Float>]
      def point(point)
        Vector.add(vector(point), @columns[3])
      end

      # @param area [Array<Float>] a normal as long as its face's area
      # @return [Array<Float>] that of the mapped face, which faces outwards after a mirror too
      def area(area)
        @area ||= Matrix.new([*cofactors.map { |column| Vector.scale(column, determinant <=> 0) }, Vector::ORIGIN])
        @area.vector(area)
      end

      # @param other [Matrix]
      # @return [Matrix] this map, and then the other
      def followed_by(other)
        Matrix.new([*@columns.first(3).map { |column| other.vector(column) }, other.point(@columns[3])])
      end

      # @param frame [Matrix] from some coordinates to the world's
      # @return [Matrix] this map of the world, as seen in those coordinates
      def within(frame)
        frame.followed_by(self).followed_by(frame.inverse)
      end

      # @return [Float]
      def determinant
        Vector.dot(@columns[0], Vector.cross(@columns[1], @columns[2]))
      end

      # @return [Matrix]
      def inverse
        linear = cofactors.map { |row| Vector.scale(row, 1.0 / determinant) }.transpose
        Matrix.new([*linear, Vector.scale(Matrix.new(linear).vector(@columns[3]), -1)])
      end

      # @return [Boolean] whether each axis goes to an axis, so that a box stays a box
      def square?
        @columns.first(3).all? { |column| column.count { |value| value.abs > 1e-12 } == 1 }
      end

      private

      # @return [Array<Array<Float>>]
      def cofactors
        Vector::AXES.map { |axis| Vector.cross(@columns[(axis + 1) % 3], @columns[(axis + 2) % 3]) }
      end
    end
  end
end
