# frozen_string_literal: true

module StandIn
  # What an attribute can hold. Anything else, such as a Hash or a Symbol, is stored as nil without a word.
  module Values
    extend Convert

    module_function

    def store(value)
      case value
      when true, false, Integer, Float then value
      when String then -value.dup.force_encoding(Encoding::UTF_8).scrub[/\A[^\0]*/]
      when Array then value.map { |member| store(member) }
      when Length then { length: value.to_f }
      when Time then { time: value.to_i }
      when Geom::Point3d then { point: xyz_of(value) }
      when Geom::Vector3d then { vector: direction_of(value) }
      when Sketchup::Color then { color: value.to_a }
      end
    end

    def read(stored)
      case stored
      when String then stored.dup
      when Array then stored.map { |member| read(member) }
      when Hash then typed(*stored.first)
      else stored
      end
    end

    def typed(type, value)
      case type
      when :time then Time.at(value)
      when :color then Sketchup::Color.new(*value)
      else Convert.public_send("as_#{type}", value)
      end
    end
  end
end
