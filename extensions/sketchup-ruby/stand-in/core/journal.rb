# frozen_string_literal: true

module StandIn
  # A document's operations, and its undo and redo stacks.
  class Journal
    Step = Struct.new(:name, :changes)

    class << self
      # The journal with changes that were made outside any operation.
      attr_accessor :unsettled
    end

    attr_reader :serial, :done
    attr_accessor :building

    def initialize(document)
      @document = document
      @serial = 0
      @changes = []
      @done = []
      @undone = []
    end

    def open?
      !@name.nil?
    end

    def note(target, key, old)
      @changes.push(target, key, old)
      Journal.unsettled = self unless @name
    end

    # Operations do not nest: a new one closes the open one.
    def start(name, joins_next, transparent)
      commit
      @name = name
      @transparent = transparent || @joins_next
      @joins_next = joins_next
    end

    def commit
      return false unless open?

      @document.sweep
      close(@name)
      true
    end

    # Aborting a transparent operation takes the step that it joined with it.
    def abort
      return false unless open?

      reverse(@changes)
      reverse(@done.pop.changes) if @transparent && @done.any?
      reset
      tell(:onTransactionStart, :onTransactionAbort)
      true
    end

    # Outside an operation, each call that changes the model is a step of its own.
    def settle
      return if building

      Journal.unsettled = nil
      close('Edit') unless open? || @changes.empty?
    end

    # Ends the step so far, and goes on in one that is merged with it.
    def split
      return unless open?

      name = @name
      merged = @transparent || @changes.any?
      close(name)
      start(name, false, merged)
    end

    def undo
      move(@done, @undone, :onTransactionUndo)
    end

    def redo
      move(@undone, @done, :onTransactionRedo)
    end

    # Makes what has been done so far the state that the document starts from.
    def forget
      reset
      @done.clear
    end

    private

    def close(name)
      changed = @changes.any?
      keep(name) if changed
      reset
      tell(:onTransactionStart, changed ? :onTransactionCommit : :onTransactionEmpty)
    end

    def keep(name)
      @transparent && @done.any? ? @done.last.changes.concat(@changes) : @done << Step.new(name, @changes)
      @undone.clear
      @document.modified = true
      Stats.operations += 1
    end

    def reset
      @changes = []
      @name = @transparent = nil
      @serial += 1
    end

    def move(from, to, event)
      commit
      step = from.pop or return
      to << Step.new(step.name, reverse(step.changes))
      @serial += 1
      @document.modified = true
      tell(event)
    end

    # @return [Array] the changes that put it all back again
    def reverse(changes)
      back = []
      (changes.size - 3).step(0, -3) do |i|
        back.push(changes[i], changes[i + 1], changes[i].swap(changes[i + 1], changes[i + 2]))
      end
      back
    end

    def tell(*events)
      events.each { |event| @document.tell(event) }
    end
  end
end
