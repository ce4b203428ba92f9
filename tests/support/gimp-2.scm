; The calls that differ between versions of GIMP, for 2.10. prelude.scm builds on them.

(define (drawables layer) layer)
(define (load-file path) (car (gimp-file-load RUN-NONINTERACTIVE path path)))
(define (load-layer image path) (car (gimp-file-load-layer RUN-NONINTERACTIVE image path)))
(define (save-xcf image path) (gimp-xcf-save 0 image (car (layers image)) path path))

(define (export-png image path)
  (file-png-save2 RUN-NONINTERACTIVE image (car (layers image)) path path 0 1 0 0 0 0 0 0 1))

; These list from the top down.
(define (layers image) (vector->list (cadr (gimp-image-get-layers image))))
(define (children group) (vector->list (cadr (gimp-item-get-children group))))
(define (images) (vector->list (cadr (gimp-image-list))))

(define (channels image) (vector->list (cadr (gimp-image-get-channels image))))
(define (selected-layers image) (gimp-image-get-active-layer image))
(define select-layer gimp-image-set-active-layer)
(define base-type gimp-image-base-type)

(define (new-group image) (car (gimp-layer-group-new image)))
(define (image-size image) (list (car (gimp-image-width image)) (car (gimp-image-height image))))
(define (offsets layer) (gimp-drawable-offsets layer))
(define (layer-size layer)
  (list (car (gimp-drawable-width layer)) (car (gimp-drawable-height layer))))

(define (paste-into mask source)
  (gimp-edit-copy source)
  (gimp-floating-sel-anchor (car (gimp-edit-paste mask TRUE))))

(define delete-palette gimp-palette-delete)
(define (palette-colors name) (vector->list (cadr (gimp-palette-get-colors name))))

(define PRECISION-U8-NON-LINEAR PRECISION-U8-GAMMA)
(define PRECISION-U16-NON-LINEAR PRECISION-U16-GAMMA)
(define PRECISION-FLOAT-NON-LINEAR PRECISION-FLOAT-GAMMA)

(define (close-images) #t)
