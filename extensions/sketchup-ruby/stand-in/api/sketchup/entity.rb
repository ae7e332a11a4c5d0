# frozen_string_literal: true

module StandIn
  # The attribute methods that entities and models both have.
  module Attributed
    def attribute_dictionaries
      Facade.part(@record, Sketchup::AttributeDictionaries) if @record.dictionaries
    end

    def attribute_dictionary(name, create = false)
      facade(@record.dictionary(text_of(name), create: create))
    end

    def get_attribute(dictionary, key, default = nil)
      pairs = @record.dictionary(text_of(dictionary))&.pairs
      pairs&.key?(key.to_s) ? Values.read(pairs[key.to_s]) : default
    end

    def set_attribute(dictionary, key, value)
      attribute_dictionary(dictionary, true)[key] = value
    end
  end
end

module Sketchup
  # Anything in a model.
  class Entity
    include StandIn::Convert
    extend StandIn::Members
    share StandIn::Attributed
    private_class_method :new

    def valid?
      @record.alive?
    end

    def deleted?
      !valid?
    end

    def entityID
      @record.entity_id
    end

    def persistent_id
      @record.pid
    end

    def typename
      self.class.name.split('::').last
    end

    def model
      facade(@record.document)
    end

    def parent
      facade(@record.parent)
    end

    def delete_attribute(dictionary, key = nil)
      found = @record.dictionary(text_of(dictionary)) or return false
      return !facade(found).delete_key(key).nil? if key

      @record.dictionaries -= [found]
      true
    end

    def inspect
      valid? ? to_s : '#<Deleted Entity>'
    end
  end

  # Named values on an entity.
  class AttributeDictionary < Entity
    include Enumerable

    def name
      @record.name.dup
    end

    def [](key)
      StandIn::Values.read(@record.pairs[key.to_s])
    end

    def []=(key, value)
      raise ArgumentError, 'Key cannot be empty' if key.to_s.empty?

      @record.pairs = @record.pairs.merge(key.to_s => StandIn::Values.store(value))
    end

    def delete_key(key)
      self[key].tap { @record.pairs = @record.pairs.reject { |name, _| name == key.to_s } }
    end

    def keys
      @record.pairs.keys.map(&:dup)
    end

    def values
      keys.map { |key| self[key] }
    end

    def each(&block)
      pairs = keys.zip(values)
      StandIn::Guard.outside { pairs.each(&block) }
      nil
    end
    alias each_pair each

    def size
      @record.pairs.size
    end
    alias length size
  end

  # An entity's dictionaries.
  class AttributeDictionaries < Entity
    include Enumerable

    def [](name)
      facade(@record.dictionary(text_of(name)))
    end

    def each(&block)
      found = facades(@record.dictionaries)
      StandIn::Guard.outside { found.each(&block) }
      nil
    end

    def delete(dictionary)
      @record.dictionaries -= [@record.dictionary(dictionary.is_a?(String) ? dictionary : dictionary.name)]
      self
    end

    def size
      @record.dictionaries.size
    end
    alias length size
  end
end
