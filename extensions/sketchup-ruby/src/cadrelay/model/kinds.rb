# frozen_string_literal: true

module Cadrelay
  # What sort of thing a SketchUp entity is.
  module Kinds
    module_function

    # @param entity [Sketchup::Entity]
    # @return [Boolean]
    def instance?(entity)
      entity.is_a?(Sketchup::Group) || entity.is_a?(Sketchup::ComponentInstance)
    end

    # (see #instance?)
    def raw?(entity)
      entity.is_a?(Sketchup::Face) || entity.is_a?(Sketchup::Edge)
    end

    # (see #instance?)
    def attachable?(entity)
      entity.is_a?(Sketchup::Dimension) || entity.is_a?(Sketchup::Text)
    end

    # An edge of a face is part of that face, and is not listed by itself.
    # (see #instance?)
    def listed?(entity)
      entity.is_a?(Sketchup::Edge) ? entity.faces.empty? : entity.is_a?(Sketchup::Drawingelement)
    end

    # As in the Outliner, a component with no name of its own goes by its definition's.
    # @param entity [Sketchup::Entity]
    # @return [String]
    def name_of(entity)
      name = instance?(entity) || entity.is_a?(Sketchup::SectionPlane) ? entity.name : nil
      name = entity.definition.name if name == '' && entity.is_a?(Sketchup::ComponentInstance)
      name ||= entity.get_attribute('cadrelay', 'name') if attachable?(entity)
      name || ''
    end
  end
end
