# frozen_string_literal: true

module Cadrelay
  # An error of the protocol. Every kind but :torn promises that nothing was changed.
  class Refusal < StandardError
    CODES = {
      unauthorized: 1, version: 2, expired: 3, cancelled: 4, busy: 5, wrong_document: 6, conflict: 7, not_found: 8,
      ambiguous: 9, name_taken: 10, denied: 11, would_lose: 12, too_large: 13, failed: 14, torn: 15,
      unsupported: -32_601, invalid: -32_602
    }.freeze

    # @return [Hash]
    attr_reader :data

    # @param error [Exception]
    # @return [Refusal]
    def self.from(error)
      error.is_a?(Refusal) ? error : new(:failed, "#{error.message} (#{error.class}).")
    end

    # @param kind [Symbol] a key of CODES
    # @param message [String]
    # @param data [Hash]
    def initialize(kind, message, data = {})
      super(message)
      @kind = kind
      @data = data
    end

    # @return [Hash]
    def to_wire
      { code: CODES.fetch(@kind), message: message.dup.force_encoding('UTF-8').scrub, data: @data }
    end
  end
end
