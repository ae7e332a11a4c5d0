# frozen_string_literal: true

module StandIn
  # The UI's timers.
  module Timers
    SHORTEST_SECONDS = 0.01
    # What SketchUp reports in its console and survives.
    SURVIVED = [StandardError, ScriptError, SystemExit, SystemStackError, NoMemoryError].freeze
    Timer = Struct.new(:period, :repeats, :action, :due)

    @timers = {}
    @last_id = 0

    class << self
      def start(seconds, repeats, action)
        period = [seconds.to_f, SHORTEST_SECONDS].max
        @timers[@last_id += 1] = Timer.new(period, repeats, action, Stats.now + period)
        @last_id
      end

      def stop(id)
        @timers.delete(id)
        nil
      end

      # @return [Float, nil] the seconds until the next one is due
      def wait
        due = @timers.each_value.map(&:due).min
        due && [due - Stats.now, 0].max
      end

      # @return [Boolean] whether work that was put off for a moment has yet to run
      def pending?
        @timers.each_value.any? { |timer| !timer.repeats && timer.period <= 2 }
      end

      def run_due
        @timers.to_a.each { |id, timer| Stats.tick { fire(id, timer) } if @timers.key?(id) && timer.due <= Stats.now }
      end

      # Slow calls and dialogs let ticks in, even into the tick that made the call. Here they always do.
      def reenter
        return if @reentered

        @reentered = true
        Guard.outside { @timers.to_a.each { |id, timer| fire(id, timer) if timer.repeats } }
        @reentered = false
      end

      private

      def fire(id, timer)
        timer.due = Stats.now + timer.period
        stop(id) unless timer.repeats
        App.survive { timer.action.call }
      end
    end
  end
end
