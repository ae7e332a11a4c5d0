# frozen_string_literal: true

module StandIn
  # Stands before every call into the model: checks the thread and the reference, and keeps the time.
  module Guard
    ON_THE_DEAD = %i[valid? deleted? inspect to_s == typename].freeze

    class << self
      def protect(owner)
        guard = Module.new
        owner.public_instance_methods(false).each do |name|
          checked = !ON_THE_DEAD.include?(name)
          guard.define_method(name) do |*arguments, &block|
            Guard.call(checked && @record) { super(*arguments, &block) }
          end
          guard.send(:ruby2_keywords, name)
        end
        owner.prepend(guard)
      end

      def call(record, &block)
        raise ThreadError, "SketchUp's API was called off the main thread" unless Thread.current == Thread.main

        Facade.check(record) if record
        @entered ? yield : timed(&block)
      end

      # Runs the caller's own code, in the middle of a call.
      def outside
        return yield unless @entered

        begin
          leave
          yield
        ensure
          @entered = Stats.now
        end
      end

      private

      def timed
        @entered = Stats.now
        yield
      ensure
        Journal.unsettled&.settle
        leave
      end

      def leave
        Stats.inside += Stats.now - @entered if @entered
        @entered = nil
      end
    end
  end
end
