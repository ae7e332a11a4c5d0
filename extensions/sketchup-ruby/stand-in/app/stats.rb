# frozen_string_literal: true

module StandIn
  # What the extension has cost, apart from what the stand-in has.
  module Stats
    class << self
      attr_accessor :inside, :enumerated, :operations

      def now
        Process.clock_gettime(Process::CLOCK_MONOTONIC)
      end

      def reset
        @inside = @longest = @longest_own = 0.0
        @enumerated = @operations = @ticks = 0
        nil
      end

      def tick
        started = now
        before = inside
        yield
        took = now - started
        @ticks += 1
        @longest = [@longest, took].max
        @longest_own = [@longest_own, took - (inside - before)].max
      end

      def to_h
        { geometry_seconds: inside, longest_tick_seconds: @longest, longest_tick_own_seconds: @longest_own,
          enumerated: enumerated, operations: operations, ticks: @ticks,
          cpu_seconds: Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) }
      end
    end

    reset
  end
end
