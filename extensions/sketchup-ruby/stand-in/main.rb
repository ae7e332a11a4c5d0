# frozen_string_literal: true

# Runs the extension on the stand-in. Standard output is for answers, so the Ruby console is standard error.
Encoding.default_external = Encoding::UTF_8
require_relative 'stand_in'

StandIn::Console.new($stdin, $stdout).then do |console|
  $stdout = $stderr
  plugins = StandIn::App.plugins = File.expand_path(ENV.fetch('STAND_IN_PLUGINS') { File.join(__dir__, '../src') })
  $LOAD_PATH << plugins
  Dir.children(plugins).grep(/\.rb\z/).sort.each { |file| require File.join(plugins, file) }
  StandIn::App.tell(StandIn::App.observers, :onExtensionsLoaded) if StandIn::VERSION >= 2022
  StandIn::App.observers.each do |observer|
    wanted = observer.respond_to?(:expectsStartupModelNotifications) && observer.expectsStartupModelNotifications
    StandIn::App.tell([observer], :onNewModel, Sketchup.active_model) if wanted
  end
  console.run
end
