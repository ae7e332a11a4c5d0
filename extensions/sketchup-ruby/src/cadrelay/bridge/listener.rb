# frozen_string_literal: true

require 'digest'
require 'socket'
require_relative '../refusal'
require_relative 'connection'

module Cadrelay
  module Bridge
    # The loopback port, its connections, and their handshakes.
    class Listener
      LOOPBACK = '127.0.0.1'
      # Past this many connections that have not proved the token, the oldest is dropped.
      MAX_STRANGERS = 32

      # @param dispatcher [Dispatcher]
      # @param token [String]
      # @param port [Integer] 0 for any. A second SketchUp finds a fixed one taken, and takes any.
      def initialize(dispatcher, token, port)
        @dispatcher = dispatcher
        @token_digest = Digest::SHA256.digest(token)
        @connections = []
        @ticking = false
        @server = TCPServer.new(LOOPBACK, port)
      rescue Errno::EADDRINUSE
        @server = TCPServer.new(LOOPBACK, 0)
      end

      # @return [String]
      def endpoint
        "#{LOOPBACK}:#{@server.addr[1]}"
      end

      # @return [Integer]
      def relays
        @connections.count(&:trusted)
      end

      # SketchUp fires timers inside slow calls too, so a tick within a tick does nothing.
      # @return [void]
      def tick
        return if @ticking

        begin
          @ticking = true
          poll
          @dispatcher.work { poll }
        ensure
          @ticking = false
        end
      end

      # @return [void]
      def close
        @connections.each(&:close)
        @server.close
      end

      private

      # @return [void]
      def poll
        return if @server.closed?

        @connections.each(&:flush).reject!(&:closed?)
        return unless IO.select([@server, *@connections.map(&:socket)], nil, nil, 0)

        accept
        @connections.each { |connection| connection.receive { |message| admit(connection, message) } }
      end

      # @return [void]
      def accept
        while (socket = @server.accept_nonblock(exception: false)) != :wait_readable
          strangers = @connections.reject { |connection| connection.trusted || connection.closed? }
          strangers.first.close if strangers.length >= MAX_STRANGERS
          @connections << Connection.new(socket)
          socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, 1)
        end
      rescue SystemCallError, IOError
        nil
      end

      # @param connection [Connection]
      # @param message [Hash]
      # @return [void]
      def admit(connection, message)
        return @dispatcher.receive(connection, message) if connection.trusted

        params = message[:params].is_a?(Hash) ? message[:params] : {}
        proved = message[:method] == 'hello' && Digest::SHA256.digest(params[:token].to_s) == @token_digest
        raise Refusal.new(:unauthorized, 'The first message must be hello, with the token.') unless proved

        connection.post(id: message[:id], result: @dispatcher.greeting(Array(params[:protocols])))
        connection.trusted = true
      rescue Refusal => e
        connection.post(id: message[:id].is_a?(Integer) ? message[:id] : nil, error: e.to_wire)
        connection.close
      end
    end
  end
end
