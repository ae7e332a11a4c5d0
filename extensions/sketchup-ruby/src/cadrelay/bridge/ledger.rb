# frozen_string_literal: true

require_relative '../refusal'

module Cadrelay
  module Bridge
    # What became of each key, so that no edit runs twice and a lost answer can be had again.
    class Ledger
      REMEMBERED_KEYS = 10_000

      def initialize
        @outcomes = {}
        @forgotten_ms = 0
      end

      # @param key [String]
      # @yieldreturn [Hash] the edit's result
      # @return [Hash] the reply's result or error, now or from the record
      def once(key)
        outcome = @outcomes.dig(key, :outcome) || record(key, begin
          { state: 'applied', result: yield }
        rescue StandardError, ScriptError, SystemStackError => e
          { state: 'failed', error: Refusal.from(e).to_wire }
        end)
        return outcome.slice(:result, :error) unless outcome[:state] == 'never'

        raise Refusal.new(:cancelled, 'A relay has already been told that this key will never run.')
      end

      # @param key [String]
      # @param sent_ms [Numeric]
      # @return [Hash]
      def outcome(key, sent_ms)
        @outcomes.dig(key, :outcome) ||
          (sent_ms <= @forgotten_ms ? { state: 'forgotten' } : record(key, { state: 'never' }))
      end

      private

      # @param key [String]
      # @param outcome [Hash]
      # @return [Hash] the outcome
      def record(key, outcome)
        @forgotten_ms = @outcomes.shift.last[:at_ms] if @outcomes.length >= REMEMBERED_KEYS
        @outcomes[key] = { outcome: outcome, at_ms: Time.now.to_f * 1000 }
        outcome
      end
    end
  end
end
