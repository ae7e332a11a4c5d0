# frozen_string_literal: true

module Geom
  # A box along the axes. Its height is along Y and its depth along Z.
  class BoundingBox
    include StandIn::Convert

    def initialize
      @box = nil
    end

    def add(*things)
      @box = StandIn::Box.of([*@box, *list_of(things).flat_map { |thing| points_of(thing) }])
      self
    end

    def empty?
      @box.nil?
    end

    def valid?
      !empty?
    end

    def min
      as_point(@box ? @box[0] : [1e30] * 3)
    end

    def max
      as_point(@box ? @box[1] : [-1e30] * 3)
    end

    def center
      Point3d.linear_combination(0.5, min, 0.5, max)
    end

    def corner(index)
      raise ArgumentError, 'corner index out of range' unless index.between?(0, 7)

      as_point(StandIn::Box.corners([xyz_of(min), xyz_of(max)])[index])
    end

    %i[width height depth].each_with_index do |name, axis|
      define_method(name) { as_length(@box ? @box[1][axis] - @box[0][axis] : 0.0) }
    end

    def diagonal
      as_length(@box ? V.distance(*@box) : 0.0)
    end

    def contains?(thing)
      valid? && points_of(thing).all? { |point| StandIn::Box.meet?(@box, [point, point]) }
    end

    def intersect(other)
      box = other.instance_variable_get(:@box)
      return as_bounds(nil) unless @box && box && StandIn::Box.meet?(@box, box)

      as_bounds([@box[0].zip(box[0]).map(&:max), @box[1].zip(box[1]).map(&:min)])
    end

    private

    def points_of(thing)
      thing.is_a?(BoundingBox) ? thing.instance_variable_get(:@box).to_a : [xyz_of(thing)]
    end
  end
end
