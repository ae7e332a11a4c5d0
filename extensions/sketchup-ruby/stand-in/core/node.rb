# frozen_string_literal: true

module StandIn
  # State that the journal can take back.
  class Node
    # Declares fields whose writers go through the journal. Their values are replaced, never changed in place.
    def self.field(*names)
      attr_reader(*names)

      names.each do |name|
        key = :"@#{name}"
        define_method("#{name}=") { |value| write(key, value) }
      end
    end

    attr_reader :document

    def initialize(document)
      @document = document
      @born = document.journal.serial
    end

    # @return [Object] the value before
    def swap(key, value)
      old = instance_variable_get(key)
      instance_variable_set(key, value)
      changed(key)
      old
    end

    def inspect
      "#<#{self.class}>"
    end

    private

    # What the open step made vanishes whole with it, so its changes need no entries.
    def write(key, value)
      old = swap(key, value)
      journal = @document.journal
      journal.note(self, key, old) unless @born == journal.serial || old == value
    end

    def changed(_key); end
  end

  # An ordered set that adds, removes and finds in constant time.
  class Bag < Node
    include Enumerable

    def initialize(document)
      super
      @members = {}.compare_by_identity
    end

    def add(member)
      write(member, true)
      member
    end

    def delete(member)
      write(member, false)
    end

    def swap(member, present)
      old = @members.key?(member)
      return old if old == present

      present ? @members[member] = true : @members.delete(member)
      present ? @list&.push(member) : @list = nil
      changed(member)
      old
    end

    def include?(member)
      @members.key?(member)
    end

    def size
      @members.size
    end

    def empty?
      @members.empty?
    end

    def [](index)
      (@list ||= @members.keys)[index]
    end

    def each(&block)
      @members.each_key(&block)
    end

    def to_a
      @members.keys
    end
  end

  # A bag whose members have names of their own.
  class Catalogue < Bag
    def named(name)
      found = names[name]
      found if found && include?(found) && found.name == name
    end

    def unique_name(base, separator = '')
      return base unless named(base)

      @numbers ||= Hash.new(0)
      name = base
      name = "#{base}#{separator}#{@numbers[base] += 1}" while named(name)
      name
    end

    def changed(member)
      names[member.name] = member if include?(member)
    end

    private

    def names
      @names ||= to_h { |member| [member.name, member] }
    end
  end
end
