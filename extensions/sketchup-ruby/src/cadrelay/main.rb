# frozen_string_literal: true

require_relative 'controls'
require_relative 'service'

# The extension's entry: its menu, and the bridge unless the user has switched that off.
module Cadrelay
  unless file_loaded?(__FILE__)
    SERVICE = Service.new
    Controls.new(SERVICE).install
    file_loaded(__FILE__)
  end
end
