# frozen_string_literal: true

module StandIn
  # What stands behind a Sketchup::Entity.
  class Record < Node
    class << self
      attr_accessor :count
    end
    self.count = 0

    field :pid, :dictionaries
    attr_accessor :facade
    attr_writer :guid

    def initialize(document)
      super
      @pid = document.register(self)
    end

    # Unlike the persistent id, this is not saved, and has nothing to do with it.
    def entity_id
      @entity_id ||= 5_000_000 + (Record.count += 1)
    end

    def guid
      @guid ||= SecureRandom.uuid
    end

    def kind
      self.class.name.split('::').last
    end

    def parent
      document
    end

    def dictionary(name, create: false)
      found = dictionaries&.find { |dictionary| dictionary.name == name }
      return found if found || !create

      Dictionary.new(self, name).tap { |made| self.dictionaries = [*dictionaries, made] }
    end

    def take_attributes(other)
      other.dictionaries&.each { |source| dictionary(source.name, create: true).pairs = source.pairs }
    end
  end

  # An attribute dictionary.
  class Dictionary < Record
    field :pairs
    attr_reader :name, :parent

    def initialize(parent, name)
      super(parent.document)
      @parent = parent
      @name = name
      @pairs = {}
    end

    def kind
      'AttributeDictionary'
    end

    def alive?
      parent.alive? && parent.dictionaries.to_a.include?(self)
    end
  end

  # Something drawn in a container.
  class Element < Record
    field :container, :material, :layer, :hidden, :no_shadow, :unshaded

    def initialize(container)
      super(container.document)
      @container = container
      @layer = document.active_layer
      container.add(self)
    end

    def alive?
      container.include?(self) && container.owner.alive?
    end

    def parent
      container.owner
    end

    def erase
      container.delete(self)
    end

    def shown?
      !hidden && (layer.nil? || layer.visible)
    end

    # Takes the look and the attributes of another element, which may be in another document.
    def take_style(other)
      self.material = document.adopt(other.material)
      self.layer = document.adopt(other.layer)
      self.hidden = other.hidden
      take_attributes(other)
      self
    end
  end
end
