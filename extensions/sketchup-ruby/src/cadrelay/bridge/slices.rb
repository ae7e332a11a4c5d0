# frozen_string_literal: true

module Cadrelay
  module Bridge
    # A long read, done a little in each tick so that the window stays alive. Edits are never sliced.
    class Slices
      # @param step [Proc] does a little more, and returns whether any is left
      # @yieldreturn [Hash, Slices] the result, or the work that follows
      def initialize(step, &finish)
        @step = step
        @finish = finish
      end

      # @yieldreturn [Boolean] whether this tick has time left
      # @return [Hash, Slices] the result, or what is left to do
      def advance(&time_left)
        loop do
          break unless @step.call
          return self unless yield
        end
        following = @finish.call
        following.is_a?(Slices) ? following.advance(&time_left) : following
      end
    end
  end
end
