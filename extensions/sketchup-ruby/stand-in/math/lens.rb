# frozen_string_literal: true

module StandIn
  # The optics of a camera, whose state it changes in place.
  class Lens
    def initialize(state)
      @state = state
    end

    # @return [Array] to the right, up, and along the line of sight
    def axes
      @axes ||= begin
        sight = V.unit(V.sub(@state[:target], @state[:eye]))
        right = V.unit(V.cross(sight, @state[:up]))
        [right, V.cross(right, sight), sight]
      end
    end

    # @return [Array<Float>, nil] right of and above the centre, in heights of the picture; nil behind the eye
    def project(point)
      x, y, depth = axes.map { |axis| V.dot(axis, V.sub(point, @state[:eye])) }
      height = @state[:perspective] ? 2 * depth * Math.tan(half_angle) : @state[:height]
      [x / height, y / height] if height > TOLERANCE
    end

    def fit(box)
      return unless box

      radius = [V.distance(*box) / 2, 1.0].max
      look(V.mix(*box, 0.5), radius / Math.sin(half_angle), 2 * radius)
    end

    def magnify(factor)
      look(@state[:target], V.distance(@state[:eye], @state[:target]) / factor, @state[:height] / factor)
    end

    private

    def half_angle
      @state[:fov] * Math::PI / 360
    end

    def look(target, distance, height)
      @state.update(eye: V.sub(target, V.scale(axes[2], distance)), target: target, height: height)
    end
  end
end
