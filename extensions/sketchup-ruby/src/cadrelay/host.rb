# frozen_string_literal: true

require_relative 'methods/editing'
require_relative 'methods/filing'
require_relative 'methods/reading'
require_relative 'methods/scripting'
require_relative 'methods/showing'
require_relative 'model/documents'

module Cadrelay
  # The protocol's methods, as SketchUp answers them. It knows no socket.
  class Host
    READS = %w[list selection measure geometry].freeze
    ON_DOCUMENT = {
      'transact' => Methods::Editing, 'undo' => Methods::Editing, 'capture' => Methods::Showing,
      'show' => Methods::Showing, 'export' => Methods::Filing, 'script' => Methods::Scripting
    }.freeze
    METHODS = ['status', 'documents', *READS, *ON_DOCUMENT.keys].freeze

    # @return [Hash]
    attr_reader :greeting

    # @param documents [Documents]
    # @param identity [Hash]
    # @yieldreturn [Boolean] whether the user allows scripts
    def initialize(documents, identity, &scripts_allowed)
      @documents = documents
      @scripts_allowed = scripts_allowed
      @greeting = identity.merge(methods: ['hello', 'outcome', *METHODS], operations: Methods::Editing::OPERATIONS.keys,
                                 formats: ['facets'])
    end

    # @param name [String]
    # @return [Boolean]
    def answers?(name)
      METHODS.include?(name)
    end

    # @param name [String] one of METHODS
    # @param params [Hash]
    # @return [Hash, Bridge::Slices]
    def call(name, params)
      return { document: @documents.front&.info, open: @documents.open.map(&:info) } if name == 'status'
      return Methods::Filing.documents(@documents, params) if name == 'documents'

      if name == 'script' && !@scripts_allowed.call
        raise Refusal.new(:denied,
                          'Scripts are off in SketchUp. The user can tick Extensions > cadrelay > Allow Scripts.')
      end

      document = @documents.fetch(params[:document])
      return Methods::Reading.new(document, params).public_send(name) if READS.include?(name)

      ON_DOCUMENT.fetch(name).public_send(name, document, params).merge(document: document.info)
    end
  end
end
