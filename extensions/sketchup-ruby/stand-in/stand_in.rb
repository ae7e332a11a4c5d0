# frozen_string_literal: true

require 'io/wait'
require 'json'
require 'securerandom'
require 'set'
require 'tmpdir'
require 'zlib'

# Files that others build on come first in their folder.
{
  'math' => %w[vector], 'core' => %w[node record], 'editing' => [], 'files' => [], 'app' => %w[convert],
  'api/geom' => %w[geom], 'api/sketchup' => %w[sketchup entity drawingelement entities model]
}.each do |folder, first|
  names = Dir.children(File.join(__dir__, folder)).map { |file| File.basename(file, '.rb') }.sort
  names.delete('entities_builder') if folder == 'api/sketchup' && StandIn::VERSION < 2022
  (first | names).each { |name| require_relative "#{folder}/#{name}" }
end
require_relative 'api/constants'
# SketchUp's Tools folder, whose files extensions require by name.
$LOAD_PATH << File.join(__dir__, 'api/tools')
require 'sketchup'
require 'extensions'

# Colours and cameras, like the classes of Geom, are values that no model owns.
owners = Sketchup.constants.map { |name| Sketchup.const_get(name) } - [Sketchup::Color, Sketchup::Camera]
[*owners, Sketchup.singleton_class, UI.singleton_class].each { |owner| StandIn::Guard.protect(owner) }

StandIn::App.documents << StandIn::Document.new
