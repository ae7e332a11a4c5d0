# frozen_string_literal: true

require_relative '../refusal'
require_relative 'document'

module Cadrelay
  # The open models. A Mac has several or none; Windows has one Model object, which it reuses for the next file.
  class Documents < Sketchup::AppObserver
    # @yield when SketchUp quits
    def initialize(&on_quit)
      super()
      @on_quit = on_quit
      @known = {}.compare_by_identity
      Sketchup.add_observer(self)
    end

    # @return [Document, nil]
    def front
      model = Sketchup.active_model
      model && (@known[model] ||= Document.new(model))
    end

    # @return [Array<Document>] those that have been in front
    def open
      front
      @known.select! { |model, _| model.valid? }
      @known.values
    end

    # @param id [String]
    # @return [Document] the one in front, if it has that id
    def fetch(id)
      document = front
      return document if document&.id == id

      raise Refusal.new(:wrong_document, document ? "\"#{document.name}\" is now in front." : 'No model is open.')
    end

    # @param model [Sketchup::Model, nil]
    # @return [void]
    def forget(model)
      @known.delete(model)&.release
    end

    # (see #forget)
    def onNewModel(model)
      forget(model)
    end

    # (see #forget)
    def onOpenModel(model)
      forget(model)
    end

    # @return [void]
    def onQuit
      @on_quit.call
    end
  end
end
