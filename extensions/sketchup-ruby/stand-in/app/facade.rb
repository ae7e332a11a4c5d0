# frozen_string_literal: true

module StandIn
  # Pairs records with the vendor's objects, which hold nothing but their record.
  module Facade
    module_function

    def of(record)
      record && (record.facade ||= make(Sketchup.const_get(record.kind), record))
    end

    def make(type, record, part = nil)
      type.allocate.tap do |object|
        object.instance_variable_set(:@record, record)
        object.instance_variable_set(:@part, part) if part
      end
    end

    # @return [Object] the one object of this type that a record has, such as a model's Materials
    def part(record, type, key = nil)
      parts = record.instance_variable_get(:@parts) || record.instance_variable_set(:@parts, {})
      parts[[type, key]] ||= make(type, record, key)
    end

    def record(object, *types)
      raise TypeError, "wrong argument type #{object.class} (expected #{types.join(' or ')})" if types.none? do |type|
                                                                                                   object.is_a?(type)
                                                                                                 end

      check(object.instance_variable_get(:@record))
    end

    def check(record)
      record.alive? ? record : raise(TypeError, "reference to deleted #{record.kind}")
    end

    # Goes by index, so that erasing on the way skips members.
    def each(members)
      index = 0
      while index < members.size
        Stats.enumerated += 1
        object = of(members[index])
        Guard.outside { yield object }
        index += 1
      end
    end
  end
end
