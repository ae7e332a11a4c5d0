# frozen_string_literal: true

# An entry in the Extension Manager.
class SketchupExtension
  attr_accessor :name, :description, :version, :creator, :copyright

  def initialize(title, path)
    @name = title
    @path = path
    @loaded = false
  end

  def check
    Sketchup.require(@path)
    @loaded = true
  end

  def loaded?
    @loaded
  end
end

def file_loaded?(filename)
  StandIn::App.loaded_files.include?(filename.downcase)
end

def file_loaded(filename)
  StandIn::App.loaded_files << filename.downcase
end

# SketchUp's own Tools folder holds these.
$LOADED_FEATURES.push('sketchup.rb', 'extensions.rb')
