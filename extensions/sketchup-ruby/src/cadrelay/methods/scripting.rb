# frozen_string_literal: true

require 'English'
require 'stringio'
require_relative '../refusal'

module Cadrelay
  module Methods
    # Runs a client's Ruby as one undo step.
    module Scripting
      SOURCE = '(eval_ruby)'
      MAX_CHARACTERS = 20_000

      module_function

      # @param document [Document]
      # @param params [Hash]
      # @return [Hash]
      def script(document, params)
        document.edit(params, 'eval_ruby', lenient: true) do
          run(params[:code])
        ensure
          document.drop_index
        end
      end

      # A script can raise anything: a syntax error, `exit`, a bare Exception. Whatever escaped would leave its
      # operation open and its request in the queue, to be run again.
      # @param code [String]
      # @return [Hash]
      def run(code)
        console = $stdout
        $stdout = printed = StringIO.new
        value = TOPLEVEL_BINDING.dup.eval(code, SOURCE, 1)
        result = { value: text(value.is_a?(String) ? value : value.inspect), output: text(printed.string) }
      ensure
        $stdout = console
        raise Refusal.new(:failed, failure($ERROR_INFO, printed.string)) unless result
      end

      # @param error [Exception]
      # @param output [String]
      # @return [String]
      def failure(error, output)
        message = text(error.message)
        line = [message, *error.backtrace].filter_map { |each| each[/#{Regexp.escape(SOURCE)}:(\d+)/o, 1] }.first
        "#{error.class}#{" on line #{line}" if line}: #{message}#{"\nIt printed: #{text(output)}" unless output.empty?}"
      end

      # @param string [String]
      # @return [String] valid UTF-8, of a size that a reply can hold
      def text(string)
        whole = string.dup.force_encoding('UTF-8').scrub
        whole.length > MAX_CHARACTERS ? "#{whole[0, MAX_CHARACTERS]}... (#{whole.length} characters)" : whole
      end
    end
  end
end
