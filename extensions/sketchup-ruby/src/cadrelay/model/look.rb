# frozen_string_literal: true

require_relative 'units'

module Cadrelay
  # What the user has put on a face: materials and their placement, tag, visibility and attributes.
  class Look
    # @return [Array] all but the placement of textures, for comparing
    attr_reader :paint

    # @param face [Sketchup::Face]
    # @param polygon [Geometry::Polygon] the same face, in the coordinates that it reports
    def initialize(face, polygon)
      attributes = (face.attribute_dictionaries || []).to_h { |book| [book.name, book.keys.zip(book.values)] }
      @paint = [face.material, face.back_material, face.layer, face.hidden?, attributes]
      @plain = @paint.first(2).none? && face.layer == face.model.layers[0] && !face.hidden? && attributes.empty?
      @pins = [true, false].to_h { |front| [front, pins_of(face, polygon, front)] }.compact
    end

    # @return [Boolean]
    def plain?
      @plain
    end

    # @return [Boolean] whether a texture has a place of its own on this face
    def positioned?
      !@pins.empty?
    end

    # @return [String] for messages
    def to_s
      material = @paint.first(2).compact.first
      material ? "the material \"#{material.display_name}\"" : 'the tag or attributes'
    end

    # For a face that pointed into its solid, and whose successor will point out.
    # @return [void]
    def turn
      @paint[0], @paint[1] = @paint.values_at(1, 0)
      @pins = @pins.transform_keys(&:!)
    end

    # @param face [Sketchup::Face]
    # @return [void]
    def apply(face)
      return if plain?

      face.material, face.back_material, face.layer, face.hidden, attributes = @paint
      attributes.each { |book, pairs| pairs.each { |key, value| face.set_attribute(book, key, value) } }
      pin(face, Geometry::Matrix::IDENTITY)
    end

    # @param face [Sketchup::Face]
    # @param matrix [Geometry::Matrix] how the face has moved
    # @return [void]
    def pin(face, matrix)
      @pins.each do |front, pins|
        pairs = pins.flat_map { |point, uv| [Units.point(matrix.point(point)), uv] }
        face.position_material(@paint[front ? 0 : 1], pairs, front)
      end
    end

    private

    # Four points of the plane fix any placement, a distorted one too. SketchUp 2021.0 cannot tell if there is one.
    # @param face [Sketchup::Face]
    # @param polygon [Geometry::Polygon]
    # @param front [Boolean]
    # @return [Array<Array(Array<Float>, Geom::Point3d)>, nil]
    def pins_of(face, polygon, front)
      return nil unless @paint[front ? 0 : 1]&.texture
      return nil if face.respond_to?(:texture_positioned?) && !face.texture_positioned?(front)

      helper = face.get_UVHelper(true, true)
      square_on(polygon).map do |point|
        u, v, q = (front ? helper.get_front_UVQ(Units.point(point)) : helper.get_back_UVQ(Units.point(point))).to_a
        [point, Geom::Point3d.new(u.to_f / q, v.to_f / q, 0)]
      end
    end

    # @param polygon [Geometry::Polygon]
    # @return [Array<Array<Float>>]
    def square_on(polygon)
      from, to = polygon.outline
      up = Geometry::Vector.cross(polygon.normal, Geometry::Vector.subtract(to, from))
      [from, to, Geometry::Vector.add(to, up), Geometry::Vector.add(from, up)]
    end
  end
end
