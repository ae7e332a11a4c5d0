# frozen_string_literal: true

require_relative '../stand_in'

# A few words for stating what the stand-in must do. Each check has a new model, and lengths are inches.
module Checks
  class << self
    def results
      @results ||= {}
    end

    def check(name, &block)
      reset
      instance_exec(&block)
      results[name] = nil
    rescue StandardError, ScriptError => e
      results[name] = "#{e.class}: #{e.message}\n#{e.backtrace.first(6).join("\n")}"
    end

    def reset
      StandIn.platform = :platform_win
      StandIn.solid_tools_fail = StandIn.glue_follows = false
      model ? model.close(true) : Sketchup.file_new
    end

    def model
      Sketchup.active_model
    end

    def root
      model.entities
    end

    def equal(actual, expected)
      raise "expected #{expected.inspect}, got #{actual.inspect}" unless actual == expected
    end

    def near(actual, expected)
      pairs = Array(actual).flatten.zip(Array(expected).flatten)
      equal(actual, expected) unless Array(actual).size == Array(expected).size && pairs.all? do |a, b|
                                       (a.to_f - b).abs < 1e-6
                                     end
    end

    def raises(type)
      yield
    rescue type
      nil
    else
      raise "expected #{type}"
    end

    def operation(name = 'Step')
      model.start_operation(name, true)
      yield.tap { model.commit_operation }
    end

    def rectangle(entities, corner, width, depth)
      x, y, z = corner
      entities.add_face([x, y, z], [x + width, y, z], [x + width, y + depth, z], [x, y + depth, z])
    end

    def raise_up(face, height)
      face.pushpull(face.normal.z.to_f * height)
    end

    def box(corner, size, entities = root)
      entities.add_group.tap { |group| raise_up(rectangle(group.entities, corner, size[0], size[1]), size[2]) }
    end

    def cylinder(centre, radius, height)
      root.add_group.tap do |group|
        raise_up(group.entities.add_face(group.entities.add_circle(centre, Z_AXIS, radius)), height)
      end
    end

    def disc(radius)
      12 * radius * radius * Math.sin(Math::PI / 12)
    end

    def faces(group)
      group.definition.entities.grep(Sketchup::Face)
    end

    def face_at(entities, point)
      entities.grep(Sketchup::Face).find { |face| face.classify_point(point) == Sketchup::Face::PointInside }
    end

    # The volume is also summed from the triangles, which holds only if each face points outwards.
    def solid(group, volume, face_count = nil, edge_count = nil)
      near(group.volume, volume)
      triangles = faces(group).map(&:mesh).flat_map do |mesh|
        (1..mesh.count_polygons).map do |i|
          mesh.polygon_points_at(i)
        end
      end
      near(triangles.sum { |a, b, c| a.to_a.dot(b.to_a.cross(c.to_a)) } / 6, volume)
      equal([faces(group).size, group.entities.grep(Sketchup::Edge).size], [face_count, edge_count]) if face_count
    end
  end
end
