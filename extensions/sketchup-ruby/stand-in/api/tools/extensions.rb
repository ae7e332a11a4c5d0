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
