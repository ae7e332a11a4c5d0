# frozen_string_literal: true

require_relative '../model/place'

module Cadrelay
  module Operations
    # Cuts a window, a door or a recess into faces that are no solid, as a user would: draw on the wall, and push.
    class Opening
      include Geometry::Vector

      # A parallel face further behind than this is another wall, not the other side of this one.
      MAX_WALL_MM = 1000.0

      # @param place [Place]
      # @return [Boolean]
      def self.possible?(place)
        return place.entity.is_a?(Sketchup::Face) unless place.instance?

        place.contents.faces.any? && (place.group? || !place.contents.facets.closed?)
      end

      # @param transaction [Transaction]
      # @param target [Place] a face, or a group that holds the wall
      # @param tools [Array<Place>] prisms that stand square to the wall
      # @param operation [Hash]
      # @return [Place]
      def self.cut(transaction, target, tools, operation)
        place = transaction.own_faces(target, operation[:all_instances])
        tools.each { |tool| new(place, tool).cut }
        transaction.document.drop_index
        place
      end

      # @param place [Place]
      # @param tool [Place]
      def initialize(place, tool)
        @place = place
        @entities = place.instance? ? place.entity.definition.entities : place.holder
        @tool = tool.facets.mapped(place.inner_frame.inverse)
        reader = Reader.new(@entities.grep(Sketchup::Face))
        @faces = reader.faces.zip(reader.facets.polygons).to_h
      end

      # @return [void]
      def cut
        face, outline, depth = entry
        wall = @faces[face]
        back, thickness = back_of(wall, outline)
        through = thickness && thickness <= [depth + 1e-3, MAX_WALL_MM].min
        inner = draw(outline, wall)
        if through || (thickness && depth < [thickness, MAX_WALL_MM].min)
          push(inner, wall, through ? thickness : depth)
        else
          inner.erase!
        end
        [face, (back if through)].compact.each { |cut| verify(cut, outline) }
      end

      private

      # @return [Array(Sketchup::Face, Array<Array<Float>>, Float)] the face, the outline on it, and the depth behind it
      def entry
        (@place.instance? ? @faces.keys : [@place.entity]).each do |face|
          wall = @faces[face]
          low, high = @tool.points.map { |point| wall.height_of(point) }.minmax
          outline = outline_on(wall) if low < -1e-3 && high > -1e-3
          return [face, outline, -low] if outline&.all? { |point| wall.covers?(point) }
        end
        raise Refusal.new(:failed, "#{@place.label} is not a solid. To cut it, the tool must be a prism that stands " \
                                   'square to one face, lies within it and reaches behind it.')
      end

      # @param wall [Geometry::Polygon]
      # @return [Array<Array<Float>>, nil]
      def outline_on(wall)
        caps = @tool.polygons.reject { |polygon| dot(polygon.normal, wall.normal).abs < 1e-6 }
        square = caps.all? { |cap| cap.loops.one? && dot(cap.normal, wall.normal).abs > 1 - 1e-9 }
        return nil unless square && caps.length == 2

        caps.first.outline.map { |point| subtract(point, scale(wall.normal, wall.height_of(point))) }
      end

      # @param wall [Geometry::Polygon]
      # @param outline [Array<Array<Float>>]
      # @return [Array(Sketchup::Face, Float), nil] the nearest parallel face behind the outline, and how far that is
      def back_of(wall, outline)
        behind = @faces.filter_map do |face, other|
          depth = -wall.height_of(other.outline.first)
          parallel = dot(other.normal, wall.normal).abs > 1 - 1e-9
          [face, depth] if parallel && depth > 1e-3 && outline.all? { |point| other.covers?(point) }
        end
        behind.min_by(&:last)
      end

      # Where the edges alone split the wall, `add_face` gives nil and the face must be looked for.
      # @param outline [Array<Array<Float>>]
      # @param wall [Geometry::Polygon]
      # @return [Sketchup::Face]
      def draw(outline, wall)
        @entities.add_face(outline.map { |point| Units.point(point) })
        wanted = Geometry::Polygon.new([outline])
        found = (@entities.grep(Sketchup::Face) - @faces.keys + [@faces.key(wall)]).select(&:valid?).find do |face|
          polygon = Reader.new([face]).facets.polygons.first
          polygon.distance_to(wanted.inner_point) < 1e-3 && (polygon.area - wanted.area).abs < 1e-4 * wanted.area
        end
        found || raise(Refusal.new(:failed, "The opening crosses other edges of #{@place.label}."))
      end

      # @param face [Sketchup::Face]
      # @param wall [Geometry::Polygon]
      # @param depth [Float]
      # @return [void]
      def push(face, wall, depth)
        face.pushpull(Units.inches(dot(face.normal.to_a, wall.normal).positive? ? -depth : depth))
      end

      # @param face [Sketchup::Face]
      # @param outline [Array<Array<Float>>]
      # @return [void]
      def verify(face, outline)
        opening = Geometry::Polygon.new([outline]).area
        left = face.valid? ? Reader.new([face]).facets.polygons.first.area : 0
        return if (@faces[face].area - left - opening).abs < 1e-4 * opening

        raise Refusal.new(:failed, "SketchUp did not cut the opening cleanly through #{@place.label}.")
      end
    end
  end
end
