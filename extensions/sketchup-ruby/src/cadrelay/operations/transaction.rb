# frozen_string_literal: true

require_relative '../model/description'
require_relative '../model/exact'
require_relative '../model/finder'
require_relative '../model/writer'
require_relative 'naming'

module Cadrelay
  # What the operations of one edit share: references, safeguards, and the record of what changed.
  class Transaction
    # @return [Document]
    attr_reader :document
    # @return [Finder]
    attr_reader :finder
    # @return [Naming]
    attr_reader :naming

    # @param document [Document]
    # @param accept_loss [Boolean]
    def initialize(document, accept_loss)
      @document = document
      @accept_loss = accept_loss
      @finder = Finder.new(document)
      @naming = Naming.new(@finder)
      @results = {}
      @made = {}
      @deleted = []
    end

    # @return [Index]
    def index
      @document.index
    end

    # @param ref [String, Hash]
    # @return [Array<Place>]
    def all(ref)
      return [@finder.fetch(ref)] if ref.is_a?(String)

      ids = @results.dig(ref[:result], :ids) || []
      found = (ref[:index] ? ids[ref[:index], 1].to_a : ids).map { |id| @finder.by_id(id) }
      return found if found.any? && found.all?

      raise Refusal.new(:not_found, "The result \"#{ref[:result]}\" of an earlier step does not exist, or was used up.")
    end

    # @param ref [String, Hash]
    # @return [Place]
    def one(ref)
      found = all(ref)
      return found.first if found.length == 1

      raise Refusal.new(:ambiguous, "An earlier step made #{found.length} entities, and this one takes only one.")
    end

    # @param refs [Array<String, Hash>, nil] nil for the whole model
    # @return [Array<Place>]
    def outermost(refs)
      refs ? @finder.outermost(refs.flat_map { |ref| all(ref) }) : @finder.top
    end

    # @param label [String]
    # @param places [Array<Place>]
    # @param count [Integer, nil]
    # @return [void]
    def record(label, places, count)
      (@results[label] ||= { ids: [] })[:ids].concat(places.map(&:id))
      @results[label][:count] = count if count
    end

    # @return [Hash] the wire's result, but for the document
    def summary
      places = @results.values.flat_map { |result| result[:ids] }.uniq.to_h { |id| [id, @finder.by_id(id)] }.compact
      results = @results.transform_values { |result| result.merge(ids: result[:ids].map { |id| places[id]&.id || id }) }
      { changed: places.values.uniq(&:path).map { |place| Description.of(place) }, deleted: @deleted, results: results }
    end

    # Leaves the operation to the relay's kernel.
    # @return [void]
    def decline
      raise Refusal.new(:unsupported, 'SketchUp cannot do this by itself.')
    end

    # @param place [Place]
    # @param losses [Array<String>]
    # @return [void]
    def lose(place, losses)
      return if @accept_loss || losses.empty?

      raise Refusal.new(:would_lose, "This edit of #{place.label} would lose #{losses.join(', and ')}.")
    end

    # Makes sure that changing the entity changes nothing else.
    # @param place [Place]
    # @param all_instances [Boolean] whether other instances of the components around it are meant to change too
    # @return [Place] perhaps of a copy that SketchUp made of the entity
    def own(place, all_instances: false)
      place = @finder.by_id(place.id)
      locked = place.instance? && place.entity.locked?
      raise Refusal.new(:denied, "#{place.label} is locked. The user can unlock it.") if locked
      raise Refusal.new(:busy, "#{place.label} is open for editing.") if place.open?

      id = place.id
      separate(place.parent, all_instances) if place.parent
      @finder.by_id(id).tap { |found| index.changed(found.entity.parent) }
    end

    # Likewise, for changing what is inside an instance.
    # (see #own)
    def own_contents(place, all_instances: false)
      separate(place, all_instances).tap { |found| index.changed(found.entity.definition) }
    end

    # Likewise, for changing a loose face or the faces of an instance.
    # (see #own)
    def own_faces(place, all_instances)
      place.instance? ? own_contents(place, all_instances: all_instances) : own(place, all_instances: all_instances)
    end

    # @param naming [Hash, nil]
    # @param facets [Geometry::Facets] in world coordinates
    # @param brep [String, nil]
    # @return [Place] a group at the top level, or the instance that it replaces, emptied and drawn anew
    def create(naming, facets, brep = nil)
      old = @naming.replaced(naming)
      place = old&.instance? ? own_contents(own(old)) : adopt(@document.model.entities.add_group, naming)
      if old&.instance?
        place.entity.definition.entities.clear!
      else
        corner = Geometry::Vector.box(facets.points)[:min]
        place.entity.transformation = Units.transformation(Geometry::Matrix.translation(corner))
      end
      draw(place, facets, brep)
    end

    # Names a new entity, and tells the index of it.
    # @param entity [Sketchup::Entity]
    # @param naming [Hash, nil]
    # @param parent [Place, nil]
    # @return [Place]
    def adopt(entity, naming, parent = nil)
      place = parent ? parent.child(entity) : Place.new(@document, [entity])
      old = @naming.replaced(naming)
      erase(old) if old
      rename(place, @naming.name_for(naming)) if naming
      @made[entity] = true
      index.added(entity, top: parent.nil?)
      place
    end

    # @param place [Place]
    # @param name [String]
    # @return [void]
    def rename(place, name)
      entity = place.entity
      raise Refusal.new(:invalid, 'A loose face or edge cannot have a name. Group it first.') if Kinds.raw?(entity)

      entity.respond_to?(:name=) ? entity.name = name : entity.set_attribute('cadrelay', 'name', name)
      index.added(entity)
    end

    # @param place [Place] an instance with no face of its own
    # @param facets [Geometry::Facets] in world coordinates
    # @param brep [String, nil]
    # @return [Place]
    def draw(place, facets, brep)
      definition = place.entity.definition
      Writer.new(definition.entities, facets.mapped(place.inner_frame.inverse)).draw
      index.changed(definition)
      if facets.closed? && !place.contents.drawn.closed?
        raise Refusal.new(:failed, 'SketchUp could not draw this as a solid: it has details that are too small.')
      end

      Exact.store(place, brep)
      place
    end

    # @param place [Place]
    # @return [void]
    def erase(place)
      place = own(place)
      entity = place.entity
      @deleted << { id: place.id, name: Kinds.name_of(entity) } unless @made[entity]
      index.removing(entity)
      # Erasing a face leaves its edges to be listed, and erasing an edge takes its faces.
      @document.drop_index if Kinds.raw?(entity)
      entity.erase!
    end

    private

    # @param place [Place] an instance
    # @param all_instances [Boolean]
    # @return [Place] with a definition of its own, as have the instances around it
    def separate(place, all_instances)
      separate(place.parent, all_instances) if place.open? && place.parent
      place = own(place, all_instances: all_instances) unless place.open?
      instance = place.entity
      # Copies of a group share a definition too, but are not meant to change together.
      shared = instance.definition.instances.length > 1
      return place if !shared || (all_instances && instance.is_a?(Sketchup::ComponentInstance))
      raise Refusal.new(:busy, "#{place.label} is shared and open for editing.") if place.open_definition?

      make_unique(instance)
      place
    end

    # The contents are copied, so ids that led to the originals must now lead to the copies.
    # @param instance [Sketchup::Group, Sketchup::ComponentInstance]
    # @return [void]
    def make_unique(instance)
      originals = instance.definition.entities.group_by { |entity| mark(entity) }
      instance.make_unique
      instance.definition.entities.each do |copy|
        original = originals[mark(copy)]&.shift
        @document.successors[[instance.persistent_id, original.persistent_id]] = copy if original
      end
      index.added(instance)
    end

    # The two triangles of a rectangle have the same bounds, so faces and edges go by their corners.
    # @param entity [Sketchup::Drawingelement]
    # @return [Array] the same for an entity and its copy
    def mark(entity)
      points = Kinds.raw?(entity) ? entity.vertices.map(&:position) : [0, 7].map { |at| entity.bounds.corner(at) }
      places = points.map { |point| Units.millimetres(point).map { |value| value + 0.0 } }
      [entity.class, Kinds.name_of(entity), places.sort]
    end
  end
end
