# frozen_string_literal: true

module StandIn
  # Private helpers of what can be attached to geometry.
  module Anchored
    private

    def anchor_of(target)
      first, point = target.is_a?(Array) && !numbers?(target, 2, 3) ? target : [target, nil]
      return { point: stored_point(first) } unless first.is_a?(Sketchup::Entity) || point

      *path, leaf = Array(first).map { |entity| record_of(entity, Sketchup::Entity) }
      raise ArgumentError, 'only a vertex, an edge or a guide can be attached to' unless attachable?(leaf, point)

      Marker.anchor(path, leaf, point ? stored_point(point) : leaf.position).tap do |anchor|
        raise ArgumentError, 'the instance path is not valid' unless Marker.attached?(anchor)
      end
    end

    def attachable?(leaf, point)
      leaf.is_a?(Edge) ? point : %w[Vertex ConstructionPoint].include?(leaf.kind)
    end

    def attachment(index)
      anchor = @record.anchors[index]
      return unless Marker.attached?(anchor)

      [Sketchup::InstancePath.new(facades([*anchor[:path], anchor[:leaf]])), shown_point(@record.points[index])]
    end

    def attach(index, target)
      @record.anchors = @record.anchors.dup.tap { |anchors| anchors[index] = anchor_of(target) }
    end
  end
end

# Dimensions, text, section planes and guides.
module Sketchup
  # Adding annotations.
  class Entities
    include StandIn::Anchored

    def add_dimension_linear(from, to, offset)
      anchors = [anchor_of(from), anchor_of(to)]
      raise ArgumentError, 'the ends of a dimension must differ' if V.same?(*anchors.map { |anchor| anchor[:point] })

      facade(StandIn::Marker.new(edited, 'DimensionLinear', anchors, stored_vector(offset)))
    end

    def add_dimension_radial(arc, leader_break)
      marker = StandIn::Marker.new(edited, 'DimensionRadial', [{ point: stored_point(leader_break) }])
      facade(marker.tap { marker.set(:arc, record_of(arc, ArcCurve)) })
    end

    def add_text(text, point, vector = nil)
      marker = StandIn::Marker.new(edited, 'Text', [anchor_of(point)], vector && stored_vector(vector))
      facade(marker).tap { |made| made.text = text }
    end

    def add_section_plane(plane)
      facade(StandIn::Marker.new(edited, 'SectionPlane', [])).tap { |made| made.set_plane(plane) }
    end

    def add_cpoint(point)
      facade(StandIn::Marker.new(edited, 'ConstructionPoint', [{ point: stored_point(point) }]))
    end
  end

  # A measurement drawn in the model.
  class Dimension < Drawingelement
    def text
      measured = Sketchup.format_length(inches)
      own = @record.settings[:text].to_s
      own.empty? ? measured : own.sub('<>') { measured }
    end

    def text=(text)
      @record.set(:text, text_of(text))
    end
  end

  # The distance between two points.
  class DimensionLinear < Dimension
    include StandIn::Anchored

    %i[start end].each_with_index do |name, index|
      define_method(name) { [attachment(index)&.first&.leaf, shown_point(@record.points[index])] }
      define_method("#{name}_attached_to") { attachment(index) }
      define_method("#{name}=") { |target| attach(index, target) }
      define_method("#{name}_attached_to=") { |target| attach(index, target) }
    end

    def offset_vector
      shown_vector(@record.vector)
    end

    def offset_vector=(vector)
      @record.vector = stored_vector(vector)
    end

    private

    def inches
      start[1].distance(self.end[1])
    end
  end

  # The radius of an arc.
  class DimensionRadial < Dimension
    def arc_curve
      facade(@record.settings[:arc]) if @record.settings[:arc].alive?
    end

    private

    def inches
      V.length(@record.settings[:arc].arc[:xaxis])
    end
  end

  # A note, with or without a leader.
  class Text < Drawingelement
    include StandIn::Anchored

    setting :text, ''

    def point
      shown_point(@record.position)
    end

    def point=(point)
      attach(0, xyz_of(point))
    end

    def vector
      shown_vector(@record.vector) if has_leader?
    end

    def vector=(vector)
      @record.vector = stored_vector(vector)
    end

    def has_leader?
      !@record.vector.nil?
    end

    def attached_to
      attachment(0)
    end

    def attached_to=(target)
      attach(0, target)
    end
  end

  # A cut through the view.
  class SectionPlane < Drawingelement
    setting :name, ''
    setting :symbol, ''

    def get_plane
      StandIn::Plane.new(@record.vector, @record.position).moved(frame).to_a
    end

    def set_plane(plane)
      stored = plane_of(plane).moved(M.inverse(frame))
      @record.anchors = [{ point: stored.origin }]
      @record.vector = stored.normal
      self
    end

    def activate
      tap { @record.container.active_section = @record }
    end

    def active?
      @record.container.active_section.equal?(@record)
    end
  end

  # A guide point.
  class ConstructionPoint < Drawingelement
    def position
      shown_point(@record.position)
    end
  end

  # The stand-in makes none of these, but code may ask whether an entity is one.
  %i[ConstructionLine Image].each { |name| const_set(name, Class.new(Drawingelement)) }
end
