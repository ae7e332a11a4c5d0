# frozen_string_literal: true

require_relative '../refusal'
require_relative 'ledger'
require_relative 'slices'

module Cadrelay
  module Bridge
    # Runs requests one at a time and in order. It knows nothing of SketchUp.
    class Dispatcher
      PROTOCOL = 1
      KEYED_METHODS = %w[transact undo documents script show].freeze
      # No further request or slice begins after this much of a tick.
      TICK_BUDGET_SECONDS = 0.02

      Request = Struct.new(:connection, :id, :name, :params, :cancelled, :announced, :rest)

      # @param host [#greeting, #answers?, #call]
      def initialize(host)
        @host = host
        @ledger = Ledger.new
        @queue = []
      end

      # @param protocols [Array<Integer>] the versions that the relay speaks
      # @return [Hash]
      def greeting(protocols)
        raise Refusal.new(:version, "This extension speaks protocol #{PROTOCOL}.") unless protocols.include?(PROTOCOL)

        @host.greeting.merge(protocol: PROTOCOL)
      end

      # @param connection [Connection]
      # @param message [Hash]
      # @return [void]
      def receive(connection, message)
        params = message[:params].is_a?(Hash) ? message[:params] : {}
        if message[:method] == 'cancel'
          @queue.find { |request| request.connection == connection && request.id == params[:id] }&.cancelled = true
        elsif message.key?(:id)
          @queue << Request.new(connection, message[:id], message[:method], params)
        end
      end

      # @yield between two requests, to read any cancellation that has come meanwhile
      # @return [void]
      def work
        @stop_at = now + TICK_BUDGET_SECONDS
        while (request = @queue.first)
          reply = request.connection.closed? ? {} : attempt(request)
          return unless reply

          answer(@queue.shift, reply)
          return unless time_left?

          yield unless @queue.empty?
        end
      end

      private

      # @return [Float] seconds
      def now
        Process.clock_gettime(Process::CLOCK_MONOTONIC)
      end

      # @return [Boolean]
      def time_left?
        now < @stop_at
      end

      # @param request [Request]
      # @return [Hash, nil] the reply, or nil if there is more to do in the next tick
      def attempt(request)
        return carry_on(request, request.rest) if request.rest

        announce(request) unless request.announced
        # The notice must be out before the clock is read: then silence past the deadline proves that nothing runs.
        if expired?(request)
          return { error: Refusal.new(:expired,
                                      'The request expired before it could start.').to_wire }
        end

        start(request) if request.connection.flushed? && !request.connection.closed? && !expired?(request)
      rescue StandardError, ScriptError, SystemStackError => e
        { error: Refusal.from(e).to_wire }
      end

      # @param request [Request]
      # @return [Boolean]
      def expired?(request)
        Time.now.to_f * 1000 > request.params[:deadline]
      end

      # @param request [Request]
      # @return [void]
      def announce(request)
        known = request.name == 'outcome' || @host.answers?(request.name)
        raise Refusal.new(:unsupported, "This extension has no method #{request.name.inspect}.") unless known
        raise Refusal.new(:invalid, 'The request has no deadline.') unless request.params[:deadline].is_a?(Numeric)
        raise Refusal.new(:cancelled, 'The request was cancelled before it started.') if request.cancelled

        request.connection.post(method: 'started', params: { id: request.id })
        request.announced = true
      end

      # @param request [Request]
      # @return [Hash, nil]
      def start(request)
        name = request.name
        params = request.params
        return { result: @ledger.outcome(params.fetch(:key), params.fetch(:sent)) } if name == 'outcome'
        return @ledger.once(params.fetch(:key)) { @host.call(name, params) } if KEYED_METHODS.include?(name)

        carry_on(request, @host.call(name, params))
      end

      # @param request [Request]
      # @param work [Hash, Slices]
      # @return [Hash, nil]
      def carry_on(request, work)
        work = work.advance { time_left? } if work.is_a?(Slices)
        return { result: work } unless work.is_a?(Slices)

        request.rest = work
        nil
      end

      # @param request [Request]
      # @param reply [Hash]
      # @return [void]
      def answer(request, reply)
        request.connection.post({ id: request.id }.merge(reply))
      rescue JSON::GeneratorError, EncodingError => e
        request.connection.post(id: request.id,
                                error: Refusal.new(:torn,
                                                   "The reply cannot be sent: #{e.class}.").to_wire)
      end
    end
  end
end
