# frozen_string_literal: true

require 'securerandom'
require_relative '../refusal'
require_relative 'index'
require_relative 'units'

module Cadrelay
  # One open model: its id, its revision, and which of its last undo steps are cadrelay's.
  class Document < Sketchup::ModelObserver
    Step = Struct.new(:key, :client, :title, :touched)

    # @return [Sketchup::Model]
    attr_reader :model
    # @return [String]
    attr_reader :id
    # @return [Integer]
    attr_reader :revision
    # Entities that SketchUp replaced with others, by their holder's and their own persistent ids.
    # @return [Hash{Array<Integer> => Sketchup::Entity}]
    attr_reader :successors
    # @return [Boolean] whether SketchUp has closed it
    attr_reader :released
    # @return [String, nil] its file, if a newer SketchUp wrote that, so that this one may have read only part of it
    attr_accessor :newer_file

    # @param model [Sketchup::Model]
    def initialize(model)
      super()
      @model = model
      @id = SecureRandom.alphanumeric(5).downcase
      @revision = 0
      @steps = []
      @successors = {}
      @own = @released = false
      @commits = 0
      model.add_observer(self)
    end

    # @return [void]
    def release
      @released = true
      @model.remove_observer(self) if @model.valid?
    end

    # @return [String]
    def name
      @model.title.empty? ? 'Untitled' : @model.title
    end

    # @return [Hash]
    def info
      path = @model.path
      { id: @id, name: name, units: Units.shown_in(@model), revision: @revision, path: (path unless path.empty?),
        unsaved: @model.modified? }.compact
    end

    # @return [Index]
    def index
      @index ||= Index.new(@model)
    end

    # For a change that the index was not told of.
    # @return [void]
    def drop_index
      @index = nil
    end

    # Runs the block as one undo step, or aborts it whole.
    # @param params [Hash] with key and client
    # @param title [String]
    # @param lenient [Boolean] whether the block may end the operation itself, as a script may
    # @return [Hash] the block's value, which lists what was changed and deleted
    def edit(params, title, lenient: false)
      key = params[:key]
      on_own_account do
        @model.start_operation(title.split('_').map(&:capitalize).join(' '), true)
        # An operation that changes nothing leaves no undo step, and the next undo would take the user's.
        @model.set_attribute('cadrelay', 'step', key)
        result = or_abort { yield.tap { raise 'SketchUp ended the operation' unless lenient || intact?(key) } }
        step = intact?(key) && Step.new(key, params[:client], title, touched_in(result))
        @model.commit_operation
        step ? @steps << step : changed_by_user
        result.merge(undoable: step != false)
      end
    end

    # @param client [String]
    # @param key [String, nil]
    # @return [Step] the one taken back
    def undo(client, key)
      step = @steps.last
      raise Refusal.new(:denied, 'There is nothing to undo: the last change was not made by cadrelay.') unless step

      unless key ? step.key == key : step.client == client
        whose = key ? "is not #{key}" : 'was made by another client'
        raise Refusal.new(:denied, "The last step, \"#{step.title}\", #{whose}. " \
                                   "To take it back, give its key: #{step.key}.")
      end
      take_back(step)
      @steps.pop
    end

    # Changing the model in a callback can crash SketchUp, so these only take note.
    # @param _model [Sketchup::Model]
    # @return [void]
    def onTransactionCommit(_model)
      @commits += 1
      changed_by_user unless @own
    end
    alias onTransactionUndo onTransactionCommit
    alias onTransactionRedo onTransactionCommit

    # A read may have seen the model halfway through a change that the user then gave up.
    # @param _model [Sketchup::Model]
    # @return [void]
    def onTransactionAbort(_model)
      return if @own

      @revision += 1
      drop_index
    end

    # Opening a group changes the coordinates that its contents report, and takes a place in the undo stack.
    # @param _model [Sketchup::Model]
    # @return [void]
    def onActivePathChanged(_model)
      changed_by_user
    end

    private

    # Another extension may have answered the step with one of its own, which then lies above it.
    # @param step [Step]
    # @return [void]
    def take_back(step)
      drop_index
      on_own_account { Sketchup.undo }
      return unless @model.get_attribute('cadrelay', 'step') == step.key

      Sketchup.redo
      changed_by_user
      raise Refusal.new(:denied, 'There is nothing to undo: the last change was not made by cadrelay.')
    end

    # @return [void]
    def changed_by_user
      @revision += 1
      @steps.clear
      drop_index
    end

    # @return [Object] the block's value
    def on_own_account
      @own = true
      @commits = 0
      yield.tap { @revision += 1 }
    ensure
      @own = false
    end

    # `add_face` can abort the operation without raising, and a script can open one of its own.
    # @param key [String]
    # @return [Boolean]
    def intact?(key)
      @commits.zero? && @model.get_attribute('cadrelay', 'step') == key
    end

    # @param result [Hash]
    # @return [Array<Hash>]
    def touched_in(result)
      result.values_at(:changed, :deleted).flatten.compact.map { |entity| entity.slice(:id, :name) }
    end

    # @return [Object] the block's value
    def or_abort
      before = [index, index.touches]
      yield
    rescue StandardError, ScriptError, SystemStackError => e
      # If nothing was committed, all is undone, whether by this abort or by one of SketchUp's own.
      whole = @commits.zero?
      @model.abort_operation
      drop_index unless before == [@index, @index&.touches]
      raise e if whole

      changed_by_user
      raise Refusal.new(:torn, e.message)
    end
  end
end
