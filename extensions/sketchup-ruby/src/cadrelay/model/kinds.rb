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

    # A definition is a Drawingelement too, but lies nowhere in the model.
    # (see #instance?)
    def element?(entity)
      entity.is_a?(Sketchup::Drawingelement) && !entity.is_a?(Sketchup::ComponentDefinition)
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
      entity.is_a?(Sketchup::Edge) ? entity.faces.empty? : element?(entity)
    end

    # @param entity [Sketchup::Entity]
    # @return [Sketchup::Drawingelement, nil] what a group or component is glued to. Groups can be from 2021.1 on.
    def glue_of(entity)
      entity.glued_to if instance?(entity) && entity.respond_to?(:glued_to)
    end

    # As in the Outliner, a component with no name of its own goes by its definition's.
    # @param entity [Sketchup::Entity]
    # @return [String]
    def name_of(entity)
      name = instance?(entity) || entity.is_a?(Sketchup::SectionPlane) ? entity.name : nil
      name = entity.definition.name if name == '' && entity.is_a?(Sketchup::ComponentInstance)
      name ||= entity.get_attribute('cadrelay', 'name') unless raw?(entity)
      name || ''
    end
  end
end
