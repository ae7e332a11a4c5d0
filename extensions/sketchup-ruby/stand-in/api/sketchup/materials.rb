# frozen_string_literal: true

module Sketchup
  # Red, green, blue and alpha. Integers run to 255 and Floats to 1. Of the names, it knows only the commonest.
  class Color
    NAMES = { 'Black' => '000000', 'White' => 'ffffff', 'Red' => 'ff0000', 'Green' => '008000', 'Blue' => '0000ff',
              'Yellow' => 'ffff00', 'Orange' => 'ffa500', 'Brown' => 'a52a2a', 'Gray' => '808080' }.freeze
    private_constant :NAMES

    def self.names
      NAMES.keys
    end

    def initialize(*parts)
      parts = channels(parts[0]) if parts.size == 1
      parts = [0, 0, 0] if parts.empty?
      raise ArgumentError, 'Cannot convert argument to Sketchup::Color' unless StandIn::Convert.numbers?(parts, 3, 4)

      @rgba = [*parts, 255].first(4).map { |part| (part.is_a?(Integer) ? part : (part * 255).round).clamp(0, 255) }
    end

    %i[red green blue alpha].each_with_index { |name, index| define_method(name) { @rgba[index] } }

    def to_a
      @rgba.dup
    end

    def ==(other)
      other.is_a?(Color) && to_a == other.to_a
    end

    private

    def channels(value)
      return [*value.digits(256), 0, 0].first(3) if value.is_a?(Integer)
      return value.to_a unless value.is_a?(String)

      hex = NAMES[value.capitalize] || value[/\A#(\h{6})\z/,
                                             1] or raise ArgumentError, "Cannot find color named #{value}"
      hex.scan(/../).map(&:hex)
    end
  end

  # A colour or a texture.
  class Material < Entity
    MATERIAL_SOLID = 0
    MATERIAL_TEXTURED = 1

    def name
      @record.name.dup
    end

    def name=(name)
      raise ArgumentError, 'the name is not unique' if name != @record.name && @record.catalogue.named(name)

      @record.name = text_of(name)
    end

    def display_name
      name[/\A\[(.*)\]\z/, 1] || name
    end

    def color
      Color.new(*@record.color)
    end

    def color=(color)
      @record.color = rgba_of(color)
    end

    def alpha
      @record.alpha || 1.0
    end

    def alpha=(alpha)
      @record.alpha = float_of(alpha).clamp(0.0, 1.0)
    end

    def use_alpha?
      alpha < 1
    end

    def materialType
      texture ? MATERIAL_TEXTURED : MATERIAL_SOLID
    end

    def texture
      facade(@record.texture)
    end

    # A file that is missing, or here one that is no PNG, leaves no texture and raises nothing.
    def texture=(source)
      path, width, height = source
      pixels = path && StandIn::Images.png_size(text_of(path))
      width = float_of(width || 10)
      @record.texture = pixels && StandIn::Texture.new(@record, path, pixels,
                                                       [width, float_of(height || (width * pixels[1] / pixels[0]))])
    end
  end

  # A material's picture.
  class Texture < Entity
    def filename
      @record.filename.dup
    end

    %i[width height].each_with_index do |name, index|
      define_method(name) { @record.size[index] }
      define_method("image_#{name}") { @record.pixels[index] }
    end

    def size=(size)
      @record.size = (size.is_a?(Array) ? size : [size, size * height / width]).map { |inches| float_of(inches) }
    end
  end

  # A model's materials.
  class Materials < Entity
    collection(&:materials)
    alias at []

    # A name that is taken is changed.
    def add(name = 'Material')
      facade(StandIn::Material.new(@record, unique_name(name)))
    end

    def unique_name(name)
      @record.materials.unique_name(text_of(name))
    end

    def remove(material)
      @record.materials.delete(record_of(material, Material))
      true
    end
  end
end
