# frozen_string_literal: true

require 'fileutils'
require 'json'

module Cadrelay
  module Bridge
    # The discovery file by which relays find this process.
    class Announcement
      # @param home [String]
      # @param fields [Hash] all but the process id
      def initialize(home, fields)
        @folder = File.join(home, 'hosts')
        @fields = fields.merge(pid: Process.pid)
        @path = File.join(@folder, "#{fields[:application]}-#{Process.pid}.json")
      end

      # @param installed [Boolean] whether to leave word that this computer has the extension
      # @return [void]
      def publish(installed:)
        FileUtils.mkdir_p(@folder, mode: 0o700)
        File.write("#{@path}.tmp", JSON.generate(@fields), mode: 'wb', perm: 0o600)
        File.rename("#{@path}.tmp", @path)
        File.write(File.join(@folder, "#{@fields[:application]}.installed"), '') if installed
      end

      # @return [void]
      def withdraw
        FileUtils.rm_f(@path)
      end
    end
  end
end
